use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_play::analysis::Sequence;
use minolab_scene::{Canvas, Plot, Series};
use minolab_tetris::Piece;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::csv::csv_text;
use super::{Bot, Conditions, TrialReport, TrialRequest};
use crate::{Control, Error, Estimate, Picture, Stop, shard};

/// Points of a survival curve to each tenfold of lines.
const POINTS_A_DECADE: f64 = 12.0;

/// Asks how some dealers differ, over games that one bot plays against each.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CompareRequest {
    /// Up to 32 dealers. By default the six of Pytris, from its easiest to its hardest.
    pub dealers: Vec<String>,
    /// The player: `dellacherie` by default.
    pub bot: Bot,
    /// The board and the queue. Here the height is 10 by default.
    pub conditions: Conditions,
    /// Games against each dealer: 100 by default.
    pub games: u32,
    /// Lines at which a game is stopped: 10,000 by default.
    pub max_lines: u64,
    /// The seed, or a fresh one.
    pub seed: Option<u64>,
}

impl Default for CompareRequest {
    fn default() -> CompareRequest {
        CompareRequest::new([
            "nicetris",
            "grab-bag",
            "true-random",
            "mild-skewed",
            "skewed",
            "bust-head",
        ])
    }
}

impl CompareRequest {
    /// Asks about these dealers.
    pub fn new<Name: Into<String>>(dealers: impl IntoIterator<Item = Name>) -> CompareRequest {
        let TrialRequest { bot, conditions, games, .. } =
            TrialRequest::new(Bot::new("dellacherie"));
        let dealers = dealers.into_iter().map(Into::into).collect();
        CompareRequest { dealers, bot, conditions, games, max_lines: 10_000, seed: None }
    }
}

/// Dealers side by side.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CompareReport {
    /// Each dealer, in the order asked.
    pub dealers: Vec<Comparison>,
    /// The seed used.
    pub seed: u64,
    /// Whether every game was played.
    pub complete: bool,
    /// Why not, if a limit was reached.
    pub stopped: Option<Stop>,
}

/// What one dealer dealt, and how long the bot lasted.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The games.
    #[serde(flatten)]
    pub trial: TrialReport,
    /// Each piece's share of those dealt, by its letter.
    pub frequencies: BTreeMap<char, f64>,
    /// The share that fitted the contour when they were dealt.
    pub fit_share: f64,
    /// Each length of a stretch with no I, and how often it came, shortest first.
    pub droughts: Vec<(u64, u64)>,
    /// The same for unbroken runs of S and Z.
    pub sz_runs: Vec<(u64, u64)>,
    /// The survival curve.
    pub survival: Vec<Survival>,
}

/// A point of a survival curve.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Survival {
    /// A number of lines.
    pub lines: u64,
    /// The share of games that cleared so many.
    pub share: Estimate,
}

/// Compares dealers. The report does not depend on the number of threads.
///
/// # Errors
/// If a setting is wrong.
pub fn compare(request: &CompareRequest, control: &Control) -> Result<CompareReport, Error> {
    shard::whole(request, control)
}

impl Comparison {
    pub(super) fn of(trial: TrialReport, all: Sequence, max_lines: u64) -> Comparison {
        let share = |count: u64| count as f64 / all.counts.iter().sum::<u64>().max(1) as f64;
        let frequency = |piece: Piece| (piece.letter(), share(all.counts[piece as usize]));
        Comparison {
            frequencies: Piece::ALL.map(frequency).into(),
            fit_share: share(all.fitting),
            droughts: all.droughts.into_iter().collect(),
            sz_runs: all.runs.into_iter().collect(),
            survival: survival(&trial.lines, max_lines),
            trial,
        }
    }

    /// The most pieces in a row with no I.
    pub fn longest_drought(&self) -> u64 {
        self.droughts.last().map_or(0, |longest| longest.0)
    }

    /// The most S and Z in a row.
    pub fn longest_sz_run(&self) -> u64 {
        self.sz_runs.last().map_or(0, |longest| longest.0)
    }
}

/// Games are cut short only at `max_lines`, so the Kaplan-Meier curve is a plain share up to there.
fn survival(games: &[u64], max_lines: u64) -> Vec<Survival> {
    let Some(end) = games.iter().max().map(|&most| max_lines.min(most.saturating_add(1))) else {
        return Vec::new();
    };
    let marks = (0..).map(|step| 10f64.powf(f64::from(step) / POINTS_A_DECADE).round() as u64);
    let point = |lines| {
        let reached = games.iter().filter(|&&game| game >= lines).count();
        Survival { lines, share: minolab_search::estimate::share(reached, 0, games.len()) }
    };
    marks.dedup().take_while(|&lines| lines < end).chain([end]).map(point).collect()
}

/// For each length, the share of the stretches that were at least so long.
fn tail(lengths: &[(u64, u64)]) -> Series {
    let total: u64 = lengths.iter().map(|length| length.1).sum();
    let points = lengths.iter().scan(total, |left, &(length, count)| {
        Some((length as f64, std::mem::replace(left, *left - count) as f64 / total as f64))
    });
    Series { points: points.collect(), ..Series::default() }
}

impl CompareReport {
    /// A row for each dealer, as CSV.
    pub fn summary_csv(&self) -> String {
        let header = "dealer,games,survivors,pieces,mean_lines,mean_low,mean_high,fit_share,\
                      longest_drought,longest_sz_run,I,J,L,O,S,T,Z";
        let rows = self.dealers.iter().map(|dealer| {
            let (trial, mean) = (&dealer.trial, dealer.trial.mean_lines);
            let mut row = vec![json!(trial.dealer), json!(trial.lines.len())];
            row.extend([
                json!(trial.survivors),
                json!(trial.pieces),
                json!(mean.map(|mean| mean.value)),
            ]);
            row.extend([json!(mean.map(|mean| mean.low)), json!(mean.map(|mean| mean.high))]);
            row.push(json!(dealer.fit_share));
            row.extend([json!(dealer.longest_drought()), json!(dealer.longest_sz_run())]);
            row.extend(dealer.frequencies.values().map(|share| json!(share)));
            row
        });
        csv_text(header.split(','), rows)
    }

    /// A row for each point of each survival curve, as CSV.
    pub fn survival_csv(&self) -> String {
        let rows = self.dealers.iter().flat_map(|dealer| {
            dealer.survival.iter().map(|Survival { lines, share }| {
                let name = json!(dealer.trial.dealer);
                [name, json!(lines), json!(share.value), json!(share.low), json!(share.high)]
            })
        });
        csv_text(["dealer", "lines", "share", "low", "high"], rows)
    }

    /// Plots of survival, piece frequencies, droughts and S/Z runs.
    pub fn picture(&self) -> Picture {
        let plot = |[title, x, y]: [&str; 3], series: fn(&Comparison) -> Series| {
            let named = |dealer: &Comparison| Series {
                name: dealer.trial.dealer.clone(),
                ..series(dealer)
            };
            let series = self.dealers.iter().map(named).collect();
            Plot {
                title: title.into(),
                x_label: x.into(),
                y_label: y.into(),
                series,
                ..Plot::default()
            }
        };
        let survival =
            plot(["Survival, with 95% intervals", "lines", "share of games"], |dealer| {
                let points = dealer.survival.iter().map(|point| (point.lines as f64, point.share));
                Series {
                    points: points.clone().map(|(lines, share)| (lines, share.value)).collect(),
                    band: points.map(|(lines, share)| (lines, share.low, share.high)).collect(),
                    ..Series::default()
                }
            });
        let frequencies = plot(["Pieces dealt", "piece", "share"], |dealer| {
            let points = (0..).map(f64::from).zip(dealer.frequencies.values().copied());
            Series { points: points.collect(), ..Series::default() }
        });
        let longer = "share at least this long";
        let droughts =
            plot(["Droughts", "pieces with no I", longer], |dealer| tail(&dealer.droughts));
        let runs = plot(["Runs of S and Z", "pieces", longer], |dealer| tail(&dealer.sz_runs));
        let plots = [
            Plot { log_x: true, ..survival },
            Plot { categories: "IJLOSTZ".chars().map(String::from).collect(), ..frequencies },
            Plot { log_y: true, ..droughts },
            Plot { log_y: true, ..runs },
        ];
        Picture::new(Canvas::gallery(plots.iter().map(Plot::to_canvas).collect(), 2, 0.0), None)
    }
}
