use std::path::Path;

use clap::Parser;

use crate::door::{Failure, Limits, Outcome, Source, Status, print, warn, write_file};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab sfinder percent -t v115@9gE8EeF8DeG8CeF8NeAgH -p 'I,*p4'

Commands: percent, path, setup, cover, ren, spin, util seq, util fig, util fumen, verify kicks.
`minolab sfinder COMMAND -h` lists a command's flags. As in solution-finder, any error exits 1.
Each also takes --time-limit SECONDS and --memory-limit SIZE, and exits 3 if it reaches one.")]
pub struct Args {
    /// What would follow `java -jar sfinder.jar`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

/// The flags that solution-finder lacks.
#[derive(Debug, Parser)]
#[command(name = "minolab sfinder", no_binary_name = true)]
struct OwnFlags {
    #[command(flatten)]
    limits: Limits,
}

/// Takes the limits out of a command line, wherever they stand.
fn split_limits(args: &[String]) -> Result<(Limits, Vec<String>), Failure> {
    const OWN: [&str; 2] = ["--time-limit", "--memory-limit"];
    let (mut own, mut rest, mut args) = (Vec::new(), Vec::new(), args.iter());
    while let Some(arg) = args.next() {
        match arg.split_once('=') {
            Some((name, _)) if OWN.contains(&name) => own.push(arg),
            None if OWN.contains(&arg.as_str()) => own.extend([arg].into_iter().chain(args.next())),
            _ => rest.push(arg.clone()),
        }
    }
    let flags = OwnFlags::try_parse_from(own).map_err(|error| {
        let text = error.to_string();
        Failure::new(text.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    Ok((flags.limits, rest))
}

pub fn run(args: &Args) -> Outcome {
    // solution-finder has one status for every failure, and it is 1.
    Ok(answer(&args.args).unwrap_or_else(|failure| {
        failure.report();
        Status::WrongSolution
    }))
}

fn answer(args: &[String]) -> Outcome {
    let read = |path: &str| {
        Source::read(Path::new(path)).map(|source| source.text).map_err(|failure| match failure {
            Failure::Other(message) => message,
            Failure::Refused(error) => error.to_string(),
        })
    };
    let (limits, args) = split_limits(args)?;
    let output = limits.run(|control| Ok(minolab_sfinder::run(&args, &read, control)))?;
    output.warnings.iter().for_each(|warning| warn(warning));
    print(|out| out.write_all(output.stdout.as_bytes()))?;
    for (path, bytes) in &output.files {
        let folder = Path::new(path).parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
        write_file(Path::new(path), bytes)?;
    }
    let Some(error) = output.error else { return Ok(Status::Answered) };
    let failure = Failure::from(minolab::Error::from(error));
    if output.stopped.is_none() {
        return Err(failure);
    }
    failure.report();
    Ok(Status::LimitReached)
}
