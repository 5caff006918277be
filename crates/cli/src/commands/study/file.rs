use std::io::{self, Write};
use std::path::{Path, PathBuf};

use minolab_study::{EXAMPLES, Outline};
use serde_json::json;

use super::{count, ensure_new, read_study};
use crate::door::{Json, Outcome, Status, warn, write_file};

/// Write a commented study file that works as it is
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab study new study.toml
  minolab study new pytris.toml --example pytris")]
pub struct New {
    /// The file to make, or -
    file: PathBuf,
    /// The study to start from
    #[arg(long, value_name = "NAME", default_value = EXAMPLES[0].0)]
    #[arg(value_parser = EXAMPLES.map(|example| example.0))]
    example: String,
    #[command(flatten)]
    json: Json,
}

impl New {
    pub fn run(self) -> Outcome {
        let example = EXAMPLES.into_iter().find(|example| example.0 == self.example);
        let (text, name) = (example.unwrap_or(EXAMPLES[0]).1, self.file.display());
        let report = json!({ "file": name.to_string(), "text": text });
        if self.file == Path::new("-") {
            self.json.print(&report, |out| out.write_all(text.as_bytes()))?;
            return Ok(Status::Answered);
        }
        ensure_new(&self.file)?;
        write_file(&self.file, text.as_bytes())?;
        self.json.print(&report, |out| {
            writeln!(out, "Wrote {name}. Edit it, then run: minolab study check {name}")
        })?;
        Ok(Status::Answered)
    }
}

/// Check a study file, and show what it asks of participants
#[derive(Debug, clap::Args)]
#[command(after_help = "\
With --json it lists every setting of every condition.

Example:
  minolab study check study.toml")]
pub struct Check {
    /// The study file, or -
    file: PathBuf,
    #[command(flatten)]
    json: Json,
}

impl Check {
    pub fn run(self) -> Outcome {
        let outline = read_study(&self.file)?.outline();
        outline.warnings.iter().for_each(|warning| warn(warning));
        self.json.print(&outline, |out| describe(&outline, out))?;
        Ok(Status::Answered)
    }
}

fn describe(outline: &Outline, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "“{}” is ready to serve.", outline.title)?;
    writeln!(
        out,
        "Each participant has {}, {} and {}: at most {} of play.",
        count(outline.practice.len(), "practice game"),
        count(outline.games, "game"),
        count(outline.questions, "question"),
        count(outline.most_seconds.div_ceil(60), "minute"),
    )?;
    writeln!(out, "\nConditions:")?;
    let width = outline.conditions.iter().map(|game| game.name.chars().count()).max().unwrap_or(0);
    for condition in &outline.conditions {
        let game = &condition.settings;
        writeln!(
            out,
            "  {:width$}  {}×{}, preview {}, up to {} s, dealt by {}",
            condition.name, game.width, game.height, game.preview, game.time_limit, game.dealer
        )?;
    }
    if outline.groups.len() > 1 {
        writeln!(out, "\nGroups, which are kept equally full:")?;
        outline.groups.iter().try_for_each(|group| writeln!(out, "  {group}"))?;
    }
    Ok(())
}
