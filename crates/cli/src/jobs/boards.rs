//! Asking one question of each board of a file.

use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use minolab::fumen;
use minolab::job::Row;
use minolab::options::Args;
use minolab::pc::{BoardText, Boards};
use minolab::play::csv_text;
use serde_json::{Value, json};

use super::call::told;
use super::{Answer, Call};
use crate::door::{Done, Failure, Json, Outcome, Output, Status, check_outputs, is_stdout};
use crate::door::{declare_complete, print, warn, write_file};

/// A board's cells and whether its search was complete, or why it was refused.
type Cells = Result<(Row, bool), String>;

fn cells(answer: &dyn Answer) -> Cells {
    Ok((answer.row(), answer.status() == Status::Answered))
}

pub fn answer(call: &Call, args: Args) -> Outcome {
    let csv = call.matches.get_one::<Output>("csv").map(|path| &**path);
    if call.show.json.json && is_stdout(csv) {
        return Err(Failure::new("--json and `--csv -` both print to standard output; choose one"));
    }
    let boards = told(&args, Boards::given(&args))?;
    if boards.each.len() > 1 || boards.has_every_page {
        return answer_each(call, &args, &boards.each, csv);
    }
    let mut answer = match call.answer(args)? {
        Done::Whole(answer) => answer,
        Done::Shard(status) => return Ok(status),
    };
    let status = call.show.beside(&mut *answer, is_stdout(csv));
    write_table(csv, &boards.each, &[cells(&*answer)])?;
    status
}

/// A board that is refused gets its reason, and the others still get their answers.
fn answer_each(call: &Call, args: &Args, boards: &[BoardText], csv: Option<&Path>) -> Outcome {
    if call.shards.is_split() || call.show.render.is_wanted() {
        return Err(Failure::new(
            "--render, --shard and --checkpoint take one board, and not `--page all` or a file of many",
        ));
    }
    if let Some(file) = call.show.files.first() {
        let advice = "takes one board, and not `--page all` or a file of many";
        return Err(Failure::new(format!("--{} {advice}", file.option)));
    }
    let (mut rows, mut entries, mut warned) = (Vec::new(), Vec::new(), HashSet::new());
    for (number, board) in (1..).zip(boards) {
        args.choose_board(number - 1);
        let answer = answer_one(call, args)?;
        match &answer {
            Ok(answer) => answer
                .warnings()
                .iter()
                .filter(|&new| warned.insert(new.clone()))
                .for_each(|new| warn(new)),
            Err(cause) => _ = Failure::new(format!("board {number}: {cause}")).report(),
        }
        match &answer {
            _ if call.show.json.json => entries.push(entry(board, &answer)?),
            Ok(answer) if !is_stdout(csv) => {
                let place = format!("Board {number} of {}", boards.len());
                let text =
                    listing(board, &place, &answer.text(call.show.listing())?, csv.is_some());
                let gap = if number > 1 && csv.is_none() { "\n" } else { "" };
                Json { json: false }.print(&(), |out| write!(out, "{gap}{text}"))?;
            }
            _ => {}
        }
        rows.push(answer.and_then(|answer| cells(&*answer)));
    }
    if call.show.json.json {
        check_outputs()?;
        print(|out| writeln!(out, "{{\"boards\":[{}]}}", entries.iter().format(",")))?;
    }
    write_table(csv, boards, &rows)?;
    Ok(match rows.iter().any(Result::is_err) {
        true => Status::BadInput,
        false => Status::answered_if(rows.iter().flatten().all(|&(_, is_complete)| is_complete)),
    })
}

/// The inner error is this board's own, and the outer one is in what all boards share.
fn answer_one(call: &Call, args: &Args) -> Result<Result<Box<dyn Answer>, String>, Failure> {
    let done = match told(args, (call.job.read)(args)) {
        Ok(question) => question.answer(&call.limits, &call.shards),
        Err(error) if matches!(error.key(), Some("board" | "shape")) => Err(error.into()),
        Err(error) => return Err(error.into()),
    };
    match done {
        Ok(Done::Whole(answer)) => Ok(Ok(answer)),
        Ok(Done::Shard(_)) => unreachable!("many boards are not run in shards"),
        // The boards have been read, so a place is in what they share, such as the pattern.
        Err(Failure::Refused(error)) if error.position().is_none() => Ok(Err(error.to_string())),
        Err(failure) => Err(failure.cited(&args.origins())),
    }
}

/// One board's object in the JSON of many: its fumen and page, and then its report's own keys.
fn entry(board: &BoardText, answer: &Result<Box<dyn Answer>, String>) -> Result<String, Failure> {
    let mut keys = Vec::new();
    match answer {
        Ok(answer) => answer.write_json(&mut BufWriter::new(&mut keys))?,
        Err(cause) => write!(keys, "{}", json!({"error": cause}))?,
    }
    let keys = String::from_utf8_lossy(&keys["{".len()..]);
    Ok(format!("{{\"fumen\":{},\"page\":{},{keys}", json!(board.fumen), board.page))
}

/// One of many answers. Beside a table, only its first line.
fn listing(board: &BoardText, place: &str, text: &str, has_table: bool) -> String {
    match board.fumen.as_deref().unwrap_or_default() {
        _ if has_table => format!("{place}: {}\n", text.lines().next().unwrap_or_default()),
        link if link.contains("://") => format!("{place}: {link}\n{text}"),
        fumen => format!("{place}: {}\n{text}", fumen::link(fumen)),
    }
}

fn write_table(path: Option<&Path>, boards: &[BoardText], rows: &[Cells]) -> Result<(), Failure> {
    let Some(path) = path.filter(|_| rows.iter().any(Result::is_ok)) else { return Ok(()) };
    let named = rows.iter().flatten().flat_map(|(row, _)| &row.0);
    let columns = named.map(|(column, _)| column.as_str()).unique().collect_vec();
    let line = |(board, row): (&BoardText, &Cells)| {
        let cell = |column: &&str| {
            let found = row.iter().flat_map(|(row, _)| &row.0).find(|cell| cell.0 == *column);
            found.map_or(Value::Null, |cell| cell.1.clone())
        };
        let last =
            [json!(board.page), json!(matches!(row, Ok((_, true)))), json!(row.as_ref().err())];
        itertools::chain!([json!(board.fumen)], columns.iter().map(cell), last).collect_vec()
    };
    let header =
        itertools::chain!(["fumen"], columns.iter().copied(), ["page", "complete", "error"]);
    let table = csv_text(header, boards.iter().zip(rows).map(line));
    // A refused board sets the exit status, but its row is all that there is to say of it.
    declare_complete(rows.iter().flatten().all(|&(_, is_complete)| is_complete));
    write_file(path, table.as_bytes())
}
