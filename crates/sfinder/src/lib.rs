//! The command line of knewjade's solution-finder 1.43, on minolab's searches.
//!
//! It reads files through its caller and returns what is to be printed and written.
//!
//! Internal to minolab: run `minolab sfinder` instead.

mod cover;
mod flags;
mod hold;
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

use crate::flags::{Flag, Flags};
use crate::job::Job;

/// Gives the text of a file, or why it cannot.
pub type Reader<'a> = dyn Fn(&str) -> Result<String, String> + 'a;

/// All that a run produces.
#[derive(Debug, Default)]
pub struct Output {
    pub stdout: String,
    pub warnings: Vec<String>,
    /// Paths and their contents. Their folders may not exist yet.
    pub files: Vec<(String, Vec<u8>)>,
    pub error: Option<Error>,
    /// The limit that caused the error, if one did.
    pub stopped: Option<Stop>,
}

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

/// Runs what would follow `java -jar sfinder.jar`.
pub fn run(args: &[String], read: &Reader, control: &Control) -> Output {
    let mut stopped = None;
    dispatch(args, read, control, &mut stopped).unwrap_or_else(|error| {
        let report = format!("{error}\n\nThe command was: {}\n", args.join(" "));
        Output {
            files: vec![("output/error.txt".to_owned(), report.into_bytes())],
            error: Some(error),
            stopped,
            ..Output::default()
        }
    })
}

fn dispatch(
    args: &[String],
    read: &Reader,
    control: &Control,
    stopped: &mut Option<Stop>,
) -> Result<Output, Error> {
    let printed = |stdout| Ok(Output { stdout, ..Output::default() });
    let words =
        if matches!(args.first().map(String::as_str), Some("util" | "verify")) { 2 } else { 1 };
    let (name, rest) = args.split_at(words.min(args.len()));
    let name = name.join(" ");
    if name == "-v" {
        return printed(format!("Version: {}\n", job::VERSION));
    }
    let unknown = || {
        let fault =
            if name.is_empty() { "there is no".to_owned() } else { format!("`{name}` is not a") };
        Error::new(format!(
            "{fault} command; {}",
            suggest(&name, COMMANDS.map(|command| command.0))
        ))
    };
    let (_, known, command) =
        COMMANDS.into_iter().find(|command| command.0 == name).ok_or_else(unknown)?;
    let known = known.concat();
    if rest.iter().any(|arg| arg == "-h" || arg == "--help") {
        return printed(flags::help(&name, &known));
    }
    let mut job = Job::new(Flags::parse(known, rest)?, read, control);
    command(&mut job).inspect_err(|_| *stopped = job.stopped())?;
    Ok(job.finish())
}
