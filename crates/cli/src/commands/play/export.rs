//! `minolab export`, which writes its tables as CSV files.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use minolab::job::with_stop;
use minolab::play::{self, CsvExport, ExportRequest};

use crate::door::{Outcome, Status, claim_output, holds_data, make_folder, warn, write_file};
use crate::jobs::Call;

pub fn flags(command: Command) -> Command {
    let out = Arg::new("out").long("out").short('o').value_name("DIR").required(true);
    command.arg(out.value_parser(value_parser!(PathBuf)).help("The folder for the tables"))
}

pub fn run(call: &Call) -> Outcome {
    let folder = call.matches.get_one::<PathBuf>("out").expect("clap asks for it");
    let (request, _) = call.request::<ExportRequest>()?;
    make_folder(folder)?;
    let paths = CsvExport::FILE_NAMES.map(|name| folder.join(name));
    paths.iter().try_for_each(|path| claim_output(path))?;
    let report = call.limits.run(|control| play::export_csv(&request, control))?;
    // The tables belong together, so a part of the games replaces none and joins none.
    let is_spared = !report.complete && paths.iter().any(|path| holds_data(path));
    for (name, text) in report.files.iter().filter(|_| !is_spared) {
        write_file(&folder.join(name), text)?;
    }
    with_stop(&report.warnings, report.stopped).iter().for_each(|warning| warn(warning));
    let (CsvExport { events, pieces, games, .. }, folder) = (&report, folder.display());
    if is_spared {
        warn(&format!("the tables in {folder} are left as they were"));
    }
    call.show.json.print(&report, |out| match is_spared {
        true => writeln!(out, "Nothing was written."),
        false => writeln!(
            out,
            "Rows written to {folder}: events {events}, pieces {pieces}, games {games}."
        ),
    })?;
    Ok(Status::answered_if(report.stopped.is_none()))
}
