//! The command line of knewjade's solution-finder 1.43, on minolab's searches.
//!
//! It reads files through its caller and returns what is to be printed and written.
//!
//! Internal to minolab: run `minolab sfinder` instead.

mod cover;
mod flags;
mod hold;
mod html;
mod inputs;
mod job;
mod links;
mod path;
mod percent;
mod ren;
mod setup;
mod sheet;
mod spin;
mod util;

use minolab_input::{Error, suggest};
use minolab_search::{Control, Stop};

use crate::flags::{Flag, Flags, HELP};
use crate::job::Job;
pub use crate::job::{Disk, Output};

type Command = (&'static str, &'static [&'static [Flag]], fn(&mut Job) -> Result<(), Error>);

const COMMANDS: [Command; 11] = [
    ("percent", percent::FLAGS, percent::run),
    ("path", path::FLAGS, path::run),
    ("setup", setup::FLAGS, setup::run),
    ("cover", cover::FLAGS, cover::run),
    ("ren", ren::FLAGS, ren::run),
    ("combo", ren::FLAGS, ren::run),
    ("spin", spin::FLAGS, spin::run),
    ("util seq", util::seq::FLAGS, util::seq::run),
    ("util fig", util::fig::FLAGS, util::fig::run),
    ("util fumen", util::fumen::FLAGS, util::fumen::run),
    ("verify kicks", util::kicks::FLAGS, util::kicks::run),
];

/// Where a run that fails leaves its [`error_report`].
pub const ERROR_FILE: &str = "output/error.txt";

pub fn error_report(args: &[String], message: &str) -> String {
    let (version, command) = (job::VERSION, args.join(" "));
    format!("# Version: {version}\n# command: {command}\n# Error message summary:\n  * {message}\n")
}

/// Runs what would follow `java -jar sfinder.jar`.
pub fn run(args: &[String], disk: &dyn Disk, control: &Control) -> Output {
    let mut stopped = None;
    dispatch(args, disk, control, &mut stopped).unwrap_or_else(|error| Output {
        error: Some(error),
        stopped,
        ..Output::default()
    })
}

fn dispatch(
    args: &[String],
    disk: &dyn Disk,
    control: &Control,
    stopped: &mut Option<Stop>,
) -> Result<Output, Error> {
    let printed = |stdout| Ok(Output { stdout, ..Output::default() });
    let words =
        if matches!(args.first().map(String::as_str), Some("util" | "verify")) { 2 } else { 1 };
    let (name, rest) = args.split_at(words.min(args.len()));
    let (name, version) = (name.join(" "), format!("Version: {}\n", job::VERSION));
    if name == "-v" {
        return printed(version);
    }
    if args.is_empty() {
        let commands = COMMANDS.map(|command| command.0).join(", ");
        return printed(format!("{version}Commands: {commands}\n"));
    }
    let unknown = || {
        let advice = suggest(&name, COMMANDS.map(|command| command.0));
        Error::new(format!("`{name}` is not a command; {advice}"))
    };
    let (_, known, command) =
        COMMANDS.into_iter().find(|command| command.0 == name).ok_or_else(unknown)?;
    let known = [known.concat(), vec![HELP]].concat();
    let flags = Flags::parse(known.clone(), rest)?;
    if flags.is_named("help") {
        return printed(flags::help(&name, &known));
    }
    let mut job = Job::new(flags, disk, control);
    command(&mut job).inspect_err(|_| *stopped = job.stopped())?;
    Ok(job.finish())
}
