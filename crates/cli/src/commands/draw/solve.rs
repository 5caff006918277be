//! `minolab draw solve`, which keeps its best answers in files, and takes a folder of pictures too.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, Command, value_parser};
use minolab::Stop;
use minolab::draw::{FolderRequest, SolveRequest};
use minolab::job::Job;
use minolab::options::{Args, Given, Options};

use super::answers::{Keeper, keep_if_better, take_answers};
use crate::door::{Done, Failure, Outcome, Source, Status};
use crate::door::{claim_output, declare_complete, is_same_file, warn};
use crate::jobs::{Answer, Answered, Call, args_of, told};

pub fn flags(command: Command) -> Command {
    let out = Arg::new("out").long("out").short('o').value_name("PATH").help_heading("Output");
    let help = "Keep the best answer in this file; for a folder, in this folder [default: beside its pictures]";
    command.arg(out.value_parser(value_parser!(PathBuf)).help(help))
}

pub fn run(call: &Call) -> Outcome {
    let path = |id| call.matches.get_one::<OsString>(id).map(Path::new);
    let out = call.matches.get_one::<PathBuf>("out").map(PathBuf::as_path);
    match (path("picture").filter(|picture| picture.is_dir()), path("improve")) {
        (Some(_), Some(_)) => Err(Failure::new(
            "--improve is for one picture; a folder's kept answers are improved by themselves",
        )),
        (Some(pictures), None) => solve_folder(call, pictures, out.unwrap_or(pictures)),
        (None, _) if call.shards.is_split() => {
            Err(Failure::new("--shard and --checkpoint are for a folder of pictures"))
        }
        (None, improve) => solve_one(call, improve, out),
    }
}

fn solve_folder(call: &Call, pictures: &Path, answers: &Path) -> Outcome {
    if call.args().is_given("text") {
        return Err(Failure::new("give the picture or --text, not both"));
    }
    let mut args: Args = args_of(FolderRequest::params(), call.matches);
    args.set("pictures", Some(Given::File(pictures.to_owned())));
    let mut request: FolderRequest = told(&args, args.read())?;
    take_answers(&mut request, answers)?;
    let mut keeper = Keeper::new(answers);
    let status = match call.shards.run_watched(&request, &call.limits, |part| keeper.keep(part))? {
        Done::Shard(_) if !request.failed.is_empty() => Status::BadInput,
        Done::Shard(status) => status,
        Done::Whole(report) => call.show.all(&mut Answered { request, report })?,
    };
    Ok(if keeper.has_failed { Status::BadInput } else { status })
}

fn solve_one(call: &Call, improve: Option<&Path>, out: Option<&Path>) -> Outcome {
    out.map_or(Ok(()), claim_output)?;
    let mut args = call.args();
    // An answer may be improved in place, since only a shorter one replaces it.
    let in_place =
        improve.filter(|moves| moves.is_file() && out.is_some_and(|out| is_same_file(out, moves)));
    if in_place.is_some() {
        args.set("improve", None);
    }
    let mut request: SolveRequest = told(&args, args.read())?;
    if let Some(moves) = in_place {
        request.improve = Some(Source::read_kept(moves)?.text);
    }
    let report = call.limits.run(|control| request.run(control))?;
    let answer = Answered { request, report };
    answer.warnings().iter().for_each(|warning| warn(warning));
    call.show.report(&answer)?;
    let is_best = out.map_or(Ok(false), |path| keep_if_better(path, &answer.report))?;
    // Most pictures are never proved optimal, so the usual time limit is the usual end.
    let is_usual = call.limits.time_limit == SolveRequest::USUAL_LIMITS.time_limit(None);
    if !is_best && answer.report.stopped.is_some_and(|stop| !(is_usual && stop == Stop::TimeLimit))
    {
        declare_complete(false);
    }
    call.show.picture(&answer).map(|()| answer.status())
}
