use minolab_play::dealer::CATALOGUE;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::definition::{Job, Text, Usage};
use crate::options::request;
use crate::{Control, Error};

/// One of the dealers.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DealerInfo {
    /// Its name.
    pub name: String,
    /// A parameter that it takes after a colon, if it takes any.
    pub example: Option<String>,
    /// What it deals.
    pub summary: String,
}

/// Every dealer.
pub fn dealers() -> Vec<DealerInfo> {
    let infos = CATALOGUE.iter().map(|entry| DealerInfo {
        name: entry.name.to_owned(),
        example: entry.example.map(str::to_owned),
        summary: entry.summary.to_owned(),
    });
    infos.collect()
}

/// Asks which dealers there are.
#[request]
pub struct DealersRequest {}

/// The dealers.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DealersReport {
    /// Each of them.
    dealers: Vec<DealerInfo>,
}

impl Job for DealersRequest {
    const NAME: &str = "deal list";
    const USAGES: &[Usage] = &[Usage {
        about: "List the dealers.",
        example: "\
Example:
  minolab deal list",
        ..Usage::INSTANT
    }];
    type Report = DealersReport;

    fn run(&self, _: &Control) -> Result<DealersReport, Error> {
        Ok(DealersReport { dealers: dealers() })
    }

    fn describe(&self, report: &DealersReport, out: &mut Text) -> Result<(), Error> {
        for DealerInfo { name, example, summary } in &report.dealers {
            let example = example.as_ref().map(|text| format!(", as in {name}:{text}"));
            writeln!(out, "{name:<14} {summary}{}", example.unwrap_or_default());
        }
        Ok(())
    }
}
