//! The flags that the perfect-clear commands share.

use std::path::{Path, PathBuf};

use minolab::pc::{self, Drop, Field, Problem, Rules};

use crate::commands::tetris::{read_kicks, read_or_fumen};
use crate::door::{Failure, Source};

#[derive(Debug, clap::Args)]
pub struct ProblemArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// The lines to clear [default: the file's, or the fewest from 4 that can work]
    #[arg(short = 'c', long, value_name = "N")]
    lines: Option<usize>,
    #[command(flatten)]
    queues: QueueArgs,
}

impl ProblemArgs {
    pub fn read(&self) -> Result<Problem, Failure> {
        let field = self.board.read()?;
        let mut problem = Problem::new(field.board, &self.queues.patterns()?);
        problem.lines = self.lines.or(field.lines);
        problem.rules = self.queues.rules()?;
        Ok(problem)
    }
}

#[derive(Debug, clap::Args)]
pub struct BoardArgs {
    /// A fumen, a link to one, a field file, a file of rows, or - [default: an empty board]
    #[arg(short, long, value_name = "FILE_OR_FUMEN")]
    board: Option<PathBuf>,
    /// The fumen's page
    #[arg(long, default_value_t = 1, value_name = "N")]
    page: usize,
}

impl BoardArgs {
    pub fn read(&self) -> Result<Field, Failure> {
        let Some(board) = &self.board else { return Ok(pc::read_field("", self.page)?) };
        let source = read_or_fumen(board)?;
        if source.text.trim().is_empty() {
            return Err(Failure::new(format!(
                "{} is empty; for an empty board, leave out --board",
                source.name
            )));
        }
        source.parse(|text| pc::read_field(text, self.page))
    }
}

#[derive(Debug, clap::Args)]
pub struct QueueArgs {
    /// The queues, such as 'I,*p4' or '[TIL]!,*p4', or a file of patterns
    #[arg(short, long, visible_alias = "queue", value_name = "PATTERN_OR_FILE")]
    patterns: String,
    /// Forbid holding
    #[arg(long)]
    no_hold: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Debug, clap::Args)]
pub struct RuleArgs {
    /// How pieces may be dropped
    #[arg(short, long, visible_alias = "movement", default_value = "soft")]
    drop: DropArg,
    /// srs, srs+, jstris-180, classic, nes, or a kick file; its half turns are used
    #[arg(
        short,
        long,
        visible_alias = "rotation",
        default_value = "srs",
        value_name = "NAME_OR_FILE"
    )]
    kicks: String,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum DropArg {
    /// Shifts, drops and turns in any order
    Soft,
    /// Straight down
    Hard,
    /// Only the T may be steered
    SoftT,
}

impl QueueArgs {
    pub fn patterns(&self) -> Result<String, Failure> {
        let text = self.patterns.as_str();
        // Outside filters and comments, no pattern has a dot or a slash.
        let is_path = text == "-" || (text.contains(['.', '/']) && !text.contains(['{', '#']));
        Ok(if is_path { Source::read(Path::new(text))?.text } else { text.to_owned() })
    }

    pub fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = self.rules.read()?;
        rules.hold = !self.no_hold;
        Ok(rules)
    }
}

impl RuleArgs {
    pub fn read(&self) -> Result<Rules, Failure> {
        let mut rules = Rules::default();
        rules.kicks = read_kicks(&self.kicks)?;
        rules.drop = match self.drop {
            DropArg::Soft => Drop::Soft,
            DropArg::Hard => Drop::Hard,
            DropArg::SoftT => Drop::SoftT,
        };
        Ok(rules)
    }
}
