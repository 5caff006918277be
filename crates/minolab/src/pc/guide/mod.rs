//! Solutions in the form in which players post them.

mod html;
mod picture;

use itertools::Itertools;
use minolab_clear::coverage::greedy_order;
use minolab_clear::path as engine;
use minolab_clear::saves::{BySave, Saves, Wish};
use minolab_scene::Grid;
use minolab_search::Budget;
use minolab_tetris::{Block, fumen};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problem::Prepared;
use super::saves::{kept_rates, whole_rates};
use super::solution::percentage;
use super::text::{rate, write_drawings, write_setting};
use super::wishes::Dealing;
use super::{Problem, SaveRate, Solution, board_of};
use crate::definition::{Text, counted};
use crate::fumen::{ALL_IN_ONE, link};
use crate::options::request;
use crate::{Error, Gallery};

/// Whether to arrange the solutions as a guide. Any of these asks for one.
#[request]
#[derive(PartialEq, Eq)]
pub struct Posting {
    /// The title of a guide: the solutions in the order in which to learn them, with cumulative
    /// rates and saves. The picture is then that of the guide.
    #[option(value = "TEXT", hyphens)]
    pub title: Option<String>,
    /// Make the guide an HTML page that needs no other file.
    #[option(output)]
    pub guide: bool,
    /// Make the guide one fumen, with a page for each solution and its rates as the comment.
    #[option(output)]
    pub fumen: bool,
}

/// A solution in its place in a guide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GuidePage {
    /// The solution.
    #[serde(flatten)]
    pub solution: Solution,
    /// The queues that it or one before it covers.
    pub cumulative: u64,
    /// The saves that it makes, the likeliest first. None if the last bag is not known.
    pub saves: Vec<SaveCount>,
}

/// A save that one solution makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveCount {
    /// Its pieces.
    pub save: String,
    /// The queues with which the solution makes it.
    pub count: u64,
}

impl SaveCount {
    fn name(&self) -> &str {
        if self.save.is_empty() { "nothing" } else { &self.save }
    }
}

/// Solutions that are ready to post.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Guide {
    /// Its title.
    pub title: String,
    /// Sentences that say what was asked and what was found.
    pub notes: Vec<String>,
    /// The setup in grey, with a row for each line to clear, top first.
    pub board: Vec<String>,
    /// Distinct queues.
    pub total: u64,
    /// The first 20,000 solutions. Each adds as many queues as any later one would, unless a limit
    /// was reached.
    pub pages: Vec<GuidePage>,
    /// The queues with which those solutions keep each piece, under any wish, mode or best score that
    /// was asked for. None if the last bag is not known.
    pub kept: Vec<SaveRate>,
    /// The pages as one fumen, with the rates as comments. Nothing if there is no solution.
    pub fumen: Option<String>,
    /// The HTML page, if `guide` asked for it and no file has it.
    pub html: Option<String>,
}

/// A request for a guide, with what can be checked before the search.
pub(super) struct Draft<'a> {
    posting: &'a Posting,
    problem: &'a Problem,
    wishes: &'a [Wish],
    saves: Option<&'a Saves<'a>>,
    conditions: &'a [String],
}

impl Posting {
    pub(super) fn is_wanted(&self) -> bool {
        self.title.is_some() || self.guide || self.fumen
    }

    /// The saves for a guide. It does without them if nothing shows or gives the bag.
    pub(super) fn saves<'a>(
        &self,
        dealing: Dealing,
        prepared: &Prepared,
        budget: &'a Budget,
    ) -> Result<Option<Saves<'a>>, Error> {
        match (self.is_wanted(), dealing.key()) {
            (false, None) => Ok(None),
            (false, Some(key)) => {
                let cause = format!("`{key}` tells the saves, and goes with a wish or a guide");
                Err(Error::new(cause).about(key))
            }
            (true, None) => Ok(dealing.saves(prepared, budget).ok().map(|(saves, _)| saves)),
            (true, Some(_)) => Ok(Some(dealing.saves(prepared, budget)?.0)),
        }
    }

    pub(super) fn draft<'a>(
        &'a self,
        problem: &'a Problem,
        wishes: &'a [Wish],
        saves: Option<&'a Saves<'a>>,
    ) -> Option<Draft<'a>> {
        self.is_wanted().then_some(Draft { posting: self, problem, wishes, saves, conditions: &[] })
    }
}

/// The solutions in the order in which to learn them, and the same as one fumen.
pub(super) fn pages_of(
    Prepared { problem, queues, .. }: &Prepared,
    solutions: &[&engine::Solution],
    saves: Option<&Saves>,
    budget: &Budget,
) -> (Vec<GuidePage>, Option<String>) {
    let covers = solutions.iter().map(|solution| &solution.cover).collect_vec();
    let page = |(number, (index, cumulative)): (usize, (usize, u64))| {
        let solution = solutions[index];
        let saves = saves.map(|saves| {
            let rates = whole_rates(&saves.of_solution(solution)).into_iter();
            rates.map(|SaveRate { save, count, .. }| SaveCount { save, count }).collect()
        });
        let page = GuidePage {
            solution: Solution::of(problem, solution),
            cumulative,
            saves: saves.unwrap_or_default(),
        };
        let comment = format!("{number}. {}", page.facts(queues.total()).join("; "));
        (page, fumen::Page { comment, ..problem.build(&solution.parts).page() })
    };
    let (pages, drawn): (Vec<_>, Vec<_>) =
        (1..).zip(greedy_order(&covers, fumen::MOST_PAGES, budget)).map(page).unzip();
    (pages, (!drawn.is_empty()).then(|| fumen::encode(&drawn)))
}

impl<'a> Draft<'a> {
    /// With lines that say what else the solutions are held to.
    pub fn under(self, conditions: &'a [String]) -> Draft<'a> {
        Draft { conditions, ..self }
    }

    /// `is_whole` says whether the search that found the solutions ran to its end.
    pub fn guide(
        &self,
        prepared: &Prepared,
        solutions: &[&engine::Solution],
        is_whole: bool,
        budget: &Budget,
    ) -> Result<Guide, Error> {
        let (pages, fumen) = pages_of(prepared, solutions, self.saves, budget);
        let total = prepared.queues.total();
        let kept = self.saves.map(|saves| {
            let mut by_save = BySave::new();
            for (save, queues) in solutions.iter().flat_map(|solution| saves.of_solution(solution))
            {
                by_save.entry(save).or_default().add(&queues);
            }
            kept_rates(&by_save)
        });
        let setting = prepared.setting(total, None, budget);
        let mut board = prepared.problem.given.recoloured(|_| Block::Grey).row_texts();
        board.splice(0..0, (board.len()..setting.lines).map(|_| ".".repeat(fumen::WIDTH)));

        let mut notes = Text::default();
        let covered = rate(pages.last().map_or(0, |page| page.cumulative), total);
        let (count, verb) = (pages.len(), if pages.len() == 1 { "covers" } else { "cover" });
        writeln!(notes, "{} {verb} {covered} of {}", counted(count, "solution"), self.queues());
        write_setting(&mut notes, &setting, &self.problem.rules);
        if !self.wishes.is_empty() {
            let mut names = self.wishes.iter().map(|wish| SaveRate::of(wish, 0).name());
            writeln!(notes, "Saving {}", names.join(", or else "));
        }
        notes.lines(self.conditions);
        if count < solutions.len() {
            writeln!(notes, "These are the first of {} solutions", solutions.len());
        }
        if !is_whole || budget.stopped().is_some() {
            writeln!(notes, "The search was cut short, so there may be more or better solutions");
        }
        let mut guide = Guide {
            title: self.posting.title.clone().unwrap_or_else(|| "Perfect clear".to_owned()),
            notes: notes.0.lines().map(|note| format!("{}.", note.trim_end_matches('.'))).collect(),
            board,
            total,
            pages,
            kept: kept.unwrap_or_default(),
            fumen,
            html: None,
        };
        guide.html = self.posting.guide.then(|| html::page(&guide)).transpose()?;
        Ok(guide)
    }

    /// A long pattern, or a file of them, would crowd out the rest.
    fn queues(&self) -> String {
        const LONGEST_PATTERN: usize = 60;
        match self.problem.patterns.trim() {
            long if long.len() > LONGEST_PATTERN || long.contains(char::is_control) => {
                "the queues".to_owned()
            }
            pattern => format!("the queues {pattern}"),
        }
    }
}

impl GuidePage {
    /// Its own rate, the cumulative rate, and its likeliest saves if those are known.
    fn facts(&self, total: u64) -> Vec<String> {
        const MOST_SAVES: usize = 3;
        let mut facts = vec![
            rate(self.solution.covered, total),
            format!("{} so far", percentage(self.cumulative, total)),
        ];
        if !self.saves.is_empty() {
            let named = self.saves.iter().take(MOST_SAVES).map(SaveCount::name).join(", ");
            facts.push(match self.saves.len().saturating_sub(MOST_SAVES) {
                0 => format!("saves {named}"),
                others => format!("saves {named} +{others}"),
            });
        }
        facts
    }
}

impl Guide {
    /// The setup alone, and then with each of the first `most` solutions.
    fn grids(&self, most: usize) -> Result<(Grid, Vec<Grid>), Error> {
        let board = board_of(&self.board)?;
        let solved = self.pages.iter().take(most).map(|page| page.solution.drawing.grid(&board));
        Ok((minolab_tetris::picture::board_grid(&board, self.board.len()), solved.collect()))
    }

    /// What to say if only the first `most` pages are drawn.
    fn cut_note(&self, most: usize) -> Option<String> {
        (self.pages.len() > most).then(|| format!("The first {most} are drawn."))
    }

    /// The address of its fumen, unless that is longer than web servers commonly take.
    fn link(&self) -> Option<String> {
        const LONGEST_LINK: usize = 8000;
        self.fumen.as_deref().map(link).filter(|link| link.len() <= LONGEST_LINK)
    }

    /// The file of one of the outputs of [`Posting`].
    pub(super) fn file(&mut self, option: &str) -> Option<String> {
        match option {
            "guide" => self.html.take(),
            // With no solution it has the setup alone, so that an older file does not pass for it.
            _ => {
                let setup =
                    || Some(fumen::encode(&[fumen::Page::new(board_of(&self.board).ok()?)]));
                self.fumen.clone().or_else(setup).map(|fumen| format!("{fumen}\n"))
            }
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
        let advice = "the guide has no saves, as the queues do not show their last bag; give \
                      `bag`, `leftover` or `pc_number`";
        self.kept.is_empty().then(|| advice.to_owned())
    }

    /// The first pages under the guide's own numbers, and a link to all.
    pub(super) fn describe(&self, out: &mut Text, shown: usize) -> Result<(), Error> {
        let caption = |(number, page): (usize, &GuidePage)| {
            format!("{number}. {}", percentage(page.solution.covered, self.total))
        };
        let gallery = Gallery::of((1..).zip(&self.pages).map(caption).zip(self.grids(shown)?.1));
        let lines = self.pages.iter().enumerate();
        let lines = lines
            .map(|(at, page)| (at, page.facts(self.total).join("; "), &*page.solution.drawing));
        write_drawings(out, &gallery, shown, lines);
        match self.link() {
            Some(link) => writeln!(out, "\n{ALL_IN_ONE}{link}"),
            None if self.pages.is_empty() => {}
            None => writeln!(out, "\n{ALL_IN_ONE}too long for a link; --fumen FILE writes it"),
        }
        Ok(())
    }
}
