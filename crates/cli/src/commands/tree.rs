//! All commands as one tree: those of the jobs, and the command line's own.

use std::iter::successors;

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use itertools::Itertools;
use minolab::job::GROUPS;

use super::{draw, duel, merge, play, sfinder, shell, study, web};
use crate::door::{Outcome, Output, Render};
use crate::jobs::{self, Call, Listed, add_flags, listed};

const EXAMPLE: &str = "\
Example:
  minolab pc percent --board v115@9gE8EeF8DeG8CeF8NeAgH --patterns 'I,*p4'

Exit status: 0 answered, 1 a checked solution is wrong, 2 bad input, 3 a limit was reached.
Set MINOLAB_SIMD to force a vector path; --version names the one in use.";

// Deferred, since building every command takes as long as a small search.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Own {
    /// Play Tetris in the terminal, and record the game
    Play(play::game::Args),
    /// Run an experiment with participants, from one file to tidy data
    #[command(subcommand)]
    Study(study::Command),
    /// solution-finder's own commands, flags and files
    Sfinder(sfinder::Args),
    /// Join the shards of a long job into its report
    Merge(merge::Args),
    /// Serve the workbench to a browser on this machine
    Web(web::Args),
    #[command(flatten)]
    Shell(shell::Command),
}

/// What a job's command adds to the usual, in flags and in how it is run.
type Extra = (fn(Command) -> Command, fn(&Call) -> Outcome);

fn extra(command: &str) -> Extra {
    match command {
        "deal" => (|command| command.args_conflicts_with_subcommands(true), play::deal::stream),
        "draw solve" => (draw::solve::flags, draw::solve::run),
        "export" => (play::export::flags, play::export::run),
        "puyo duel" => (duel::flags, duel::run),
        "replay" => (play::replay::flags, play::replay::run),
        _ => (|command| command, jobs::run),
    }
}

pub fn root() -> Command {
    let root =
        Command::new("minolab").about("Exact answers for Tetris, Puyo Puyo and Tetravex puzzles");
    let tops = listed().iter().filter_map(|job| job.command.name.split(' ').next()).unique();
    let root = root.subcommands(tops.map(top_command)).after_help(EXAMPLE).max_term_width(100);
    needing_subcommand(Own::augment_subcommands(root))
}

fn needing_subcommand(command: Command) -> Command {
    command.subcommand_required(true).arg_required_else_help(true)
}

fn top_command(word: &'static str) -> Command {
    let group = || {
        let about = GROUPS.iter().find(|group| group.0 == word).map(|group| group.1);
        needing_subcommand(Command::new(word).about(about.expect("each group is in the list")))
    };
    let names = listed().iter().map(|job| job.command.name).unique();
    let inner = names.filter(|name| name.split_once(' ').is_some_and(|(first, _)| first == word));
    let command =
        job_command(word).unwrap_or_else(group).subcommands(inner.filter_map(job_command));
    match word {
        "bot" => play::bot::Command::augment_subcommands(command),
        "draw" => draw::Command::augment_subcommands(command),
        _ => command,
    }
}

fn jobs_of(command: &str) -> Vec<&'static Listed> {
    listed().iter().filter(|job| job.command.name == command).collect()
}

fn job_command(name: &'static str) -> Option<Command> {
    let usage = jobs_of(name).first()?.command.usage;
    let (summary, _) = usage.about.split_once("\n\n").unwrap_or((usage.about, ""));
    let command = Command::new(name.rsplit(' ').next()?).about(summary.trim_end_matches('.'));
    let command = command.long_about((summary != usage.about).then_some(usage.about));
    // A deferred command is told nothing, so it finds its jobs again by its name in the manual.
    Some(
        command
            .display_name(format!("minolab-{}", name.replace(' ', "-")))
            .after_help(usage.example.trim_start())
            .defer(|command| {
                let name =
                    command.get_display_name().unwrap_or_default().split('-').skip(1).join(" ");
                extra(&name).0(add_flags(command, &jobs_of(&name)))
            }),
    )
}

pub fn run(matches: &ArgMatches) -> Outcome {
    const PARSED: &str = "clap has parsed it";
    let path = successors(matches.subcommand(), |(_, outer)| outer.subcommand()).collect_vec();
    for (_, arguments) in &path {
        Render::check(arguments)?;
        Output::claim_all(arguments)?;
    }
    let (name, (top, group), (_, own)) =
        (path.iter().map(|step| step.0).join(" "), path[0], path[path.len() - 1]);
    match (&jobs_of(&name)[..], top) {
        ([], "bot") => play::bot::Command::from_arg_matches(group).expect(PARSED).run(),
        ([], "draw") => draw::Command::from_arg_matches(group).expect(PARSED).run(),
        ([], _) => match Own::from_arg_matches(matches).expect(PARSED) {
            Own::Play(args) => args.run(),
            Own::Study(command) => command.run(),
            Own::Sfinder(args) => sfinder::run(&args),
            Own::Merge(args) => args.run(),
            Own::Web(args) => args.run(),
            Own::Shell(command) => command.run(root()),
        },
        (jobs, _) => extra(&name).1(&Call::new(jobs, own)?),
    }
}
