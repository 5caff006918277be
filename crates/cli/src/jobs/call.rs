//! One run of a job's command.

use clap::{ArgMatches, FromArgMatches};
use minolab::options::{Args, Interface, Note, Options, Origins, Param};

use super::flags::{args_of, given, is_typed};
use super::show::File;
use super::{Answer, Listed, Show};
use crate::door::{Done, Failure, Json, Limits, Output, Render, Shards, warn};

pub struct Call<'a> {
    pub job: &'a Listed,
    pub matches: &'a ArgMatches,
    pub limits: Limits,
    pub shards: Shards,
    pub show: Show,
}

impl<'a> Call<'a> {
    /// `jobs` are those of the command that was typed.
    pub fn new(jobs: &[&'a Listed], matches: &'a ArgMatches) -> Result<Call<'a>, Failure> {
        let job = choose(jobs, matches)?;
        let file = |param: &Param| {
            let path = param.is_output.then(|| matches.get_one::<Output>(param.name))??.clone();
            Some(File { option: param.name, path, is_costly: param.is_costly })
        };
        let show = Show {
            json: flags_if(true, matches).unwrap_or(Json { json: false }),
            render: flags_if::<Render>(job.command.is_drawn, matches).unwrap_or_default(),
            files: job.command.params().iter().filter_map(file).collect(),
            is_counted: is_typed(matches, "show"),
        };
        let limits = flags_if::<Limits>(job.command.usage.is_search, matches).unwrap_or_default();
        let shards =
            flags_if(jobs.iter().any(|job| job.command.is_long), matches).unwrap_or_default();
        Ok(Call { job, matches, limits: limits.or(job.command.usual_limits), shards, show })
    }

    pub fn args(&self) -> Args<'static> {
        let mut args = args_of(self.job.command.params(), self.matches);
        args.is_for_people = !self.show.json.json && !self.shards.is_split();
        args
    }

    /// The request, for a command that runs it in a way of its own.
    pub fn request<J: Options>(&self) -> Result<(J, Origins), Failure> {
        let args = self.args();
        Ok((told(&args, args.read())?, args.origins()))
    }

    /// Reads the request and runs it.
    pub fn answer(&self, args: Args) -> Result<Done<Box<dyn Answer>>, Failure> {
        let (question, origins) = (told(&args, (self.job.read)(&args))?, args.origins());
        // The search has no use for the texts that were read, which may be large.
        drop(args);
        question.answer(&self.limits, &self.shards).map_err(|failure| failure.cited(&origins))
    }
}

/// Passes on what was read, once the user has been told what there is to say about it.
pub fn told<T>(args: &Args, read: T) -> T {
    for note in args.take_notes() {
        match note {
            Note::Warning(warning) => warn(&warning),
            Note::LeftOut(_, error) => _ = Failure::from(error).report(),
        }
    }
    read
}

fn flags_if<T: FromArgMatches>(has_them: bool, matches: &ArgMatches) -> Option<T> {
    has_them.then(|| T::from_arg_matches(matches).expect("the command has these flags"))
}

/// The job of a command that has several: a later one if its required argument is there.
fn choose<'a>(jobs: &[&'a Listed], matches: &ArgMatches) -> Result<&'a Listed, Failure> {
    let [first, second] = *jobs else { return Ok(jobs[0]) };
    let (usual, other) = (first.command.params(), second.command.params());
    let key = other.iter().find(|param| param.default.is_none()).expect("it needs an argument");
    let (job, own, foreign, word) = match is_typed(matches, key.name) {
        true => (second, &other, &usual, "with"),
        false => (first, &usual, &other, "without"),
    };
    let is_foreign =
        |param: &&Param| own.named(param.name).is_none() && given(matches, param).is_some();
    let label = |param: &Param| param.label(Interface::Shell);
    match foreign.iter().find(is_foreign) {
        Some(param) => {
            Err(Failure::new(format!("{} cannot be used {word} {}", label(param), label(key))))
        }
        None => Ok(job),
    }
}
