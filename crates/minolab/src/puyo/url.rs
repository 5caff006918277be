use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Puzzle, Site};
use crate::definition::{Job, Text, Usage};
use crate::options::request;
use crate::{Control, Error};

/// Asks for a puzzle's address in an online simulator.
#[request]
pub struct UrlRequest {
    /// The puzzle.
    #[option(flatten)]
    pub puzzle: Puzzle,
    /// The simulator to write for.
    #[option(default = Site::Ishikawa)]
    pub site: Site,
}

/// A puzzle and its address.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct UrlReport {
    /// The whole puzzle.
    puzzle: Puzzle,
    /// Its address, less the parts for which the site has no place.
    url: String,
}

impl Job for UrlRequest {
    const NAME: &str = "puyo url";
    const USAGES: &[Usage] = &[Usage {
        about: "Turn a field or a puzzle into a share URL, less the parts for which that has no place.",
        example: "\
With --json it also turns a URL into a puzzle.

Examples:
  minolab puyo url examples/puyo/five-chain.txt --site nexus
  minolab puyo url 'https://puyonexus.com/chainsim/?chain=410000756004' --json",
        python: "puyo.url(puzzle)",
        doctest: r#"
>>> chain(url(["RRRR.."])).score
40"#,
        returns: Some("url"),
        ..Usage::INSTANT
    }];
    type Report = UrlReport;

    fn run(&self, _: &Control) -> Result<UrlReport, Error> {
        Ok(UrlReport { puzzle: self.puzzle.clone(), url: self.puzzle.to_url(self.site)? })
    }

    fn warnings(&self, report: &UrlReport) -> Vec<String> {
        Vec::from_iter(report.puzzle.url_warning(self.site).ok().flatten().map(str::to_owned))
    }

    fn describe(&self, report: &UrlReport, out: &mut Text) -> Result<(), Error> {
        writeln!(out, "{}", report.url);
        Ok(())
    }
}
