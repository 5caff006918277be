use std::path::{Path, PathBuf};

use itertools::Itertools;
use minolab::play::csv_text;
use serde_json::json;

use super::Db;
use crate::door::{Failure, Json, Outcome, Source, Status};

const MOST_LINKS: u32 = 100_000;
const LONGEST_LABEL: usize = 200;

/// Make personal links, and print them as CSV
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A link's label is exported with its participant. The links work at once, also while serving.

Example:
  minolab study links --db study.db --url https://lab.example.org/blocks --count 40 > links.csv")]
#[command(group = clap::ArgGroup::new("who").required(true))]
pub struct Args {
    #[command(flatten)]
    db: Db,
    /// Where participants reach the study
    #[arg(long, value_parser = address)]
    url: String,
    /// How many links to make
    #[arg(long, value_name = "N", group = "who")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_LINKS)))]
    count: Option<u32>,
    /// A file with a label on each line, or -; each gets a link
    #[arg(long, value_name = "FILE", group = "who")]
    labels: Option<PathBuf>,
    /// Let each link start any number of runs, and not just one
    #[arg(long)]
    multiple: bool,
    /// Keep their runs out of counts and exports
    #[arg(long)]
    pilot: bool,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        let labels = match &self.labels {
            Some(path) => read_labels(path)?,
            None => vec![None; self.count.unwrap_or_default() as usize],
        };
        let links =
            self.db.name_in(self.db.open()?.add_links(labels, self.multiple, self.pilot))?;
        let entries =
            links.iter().map(|link| json!({ "label": link.label, "url": link.url(&self.url) }));
        let rows = entries.clone().map(|link| [link["label"].clone(), link["url"].clone()]);
        let report = json!({ "links": entries.collect_vec() });
        self.json
            .print(&report, |out| out.write_all(csv_text(["label", "url"], rows).as_bytes()))?;
        Ok(Status::Answered)
    }
}

fn read_labels(path: &Path) -> Result<Vec<Option<String>>, Failure> {
    let Source { name, text } = Source::read(path)?;
    let labels = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    if !(1..=MOST_LINKS as usize).contains(&labels.clone().count()) {
        return Err(Failure::new(format!("{name}: give from 1 to {MOST_LINKS} labels")));
    }
    if let Some(at) = labels.clone().position(|label| label.chars().count() > LONGEST_LABEL) {
        let cause = format!("label {} is past the limit of {LONGEST_LABEL} characters", at + 1);
        return Err(Failure::new(format!("{name}: {cause}")));
    }
    if let Some(label) = labels.clone().duplicates().next() {
        return Err(Failure::new(format!("{name}: the label `{label}` stands twice")));
    }
    Ok(labels.map(|label| Some(label.to_owned())).collect())
}

pub fn address(text: &str) -> Result<String, &'static str> {
    let is_web = text.starts_with("https://") || text.starts_with("http://");
    match is_web && !text.contains(['?', '#', ' ']) {
        true => Ok(text.trim_end_matches('/').to_owned()),
        false => Err("give an address with no `?` or `#`, such as https://lab.example.org/blocks"),
    }
}
