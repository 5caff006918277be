//! `minolab deal`, which prints its pieces as they come, however many they are.

use std::io::{self, Write};

use minolab::play::{self, Deal, DealReport, DealRequest};

use crate::door::{Outcome, Status, print, warn};
use crate::jobs::{Answer, Answered, Call};

/// More than a picture shows.
const KEPT_FOR_PICTURE: usize = 200;

pub fn stream(call: &Call) -> Outcome {
    let (mut request, _) = call.request::<DealRequest>()?;
    let (is_fresh, is_json) = (request.seed.is_none(), call.show.json.json);
    let seed = *request.seed.get_or_insert_with(play::fresh_seed);
    let mut report = None;
    call.limits.run(|control| {
        let deal = Deal::new(&request, control)?;
        Ok(print(|out| write_pieces(deal, is_json, out).map(|done| report = Some(done))))
    })??;
    // There is no report if the reader closed the pipe, but what it read still has a seed.
    if is_fresh && (!is_json || report.is_none()) {
        let _ = writeln!(io::stderr(), "seed {seed}");
    }
    let Some(report) = report else { return Ok(Status::Answered) };
    let answer = Answered { request, report };
    answer.warnings().iter().for_each(|warning| warn(warning));
    call.show.picture(&answer).map(|()| answer.status())
}

/// Letters need no escaping, so the JSON is opened by hand. The report has only the first pieces.
fn write_pieces(deal: Deal, is_json: bool, out: &mut dyn Write) -> io::Result<DealReport> {
    if is_json {
        write!(out, "{{\"pieces\":\"")?;
    }
    let mut first = String::new();
    let summary = deal.stream(|letters| {
        first.extend((first.len() < KEPT_FOR_PICTURE).then_some(letters));
        out.write_all(letters.as_bytes())
    })?;
    if is_json {
        write!(out, "\",{}", &serde_json::to_string(&summary)?["{".len()..])?;
    }
    writeln!(out).map(|()| DealReport::new(first, summary))
}
