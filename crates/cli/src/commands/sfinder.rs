use std::path::Path;

use crate::door::{Failure, Limits, Outcome, Source, Status, print, warn, write_file};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab sfinder percent -t v115@9gE8EeF8DeG8CeF8NeAgH -p 'I,*p4'

Commands: percent, path, setup, cover, ren, spin, util seq, util fig, util fumen, verify kicks.
`minolab sfinder COMMAND -h` lists a command's flags. As in solution-finder, any error exits 1.")]
pub struct Args {
    /// What would follow `java -jar sfinder.jar`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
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
    let output = Limits::default().run(|control| Ok(minolab_sfinder::run(args, &read, control)))?;
    output.warnings.iter().for_each(|warning| warn(warning));
    print(|out| out.write_all(output.stdout.as_bytes()))?;
    for (path, bytes) in &output.files {
        let folder = Path::new(path).parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
        write_file(Path::new(path), bytes)?;
    }
    output.error.map_or(Ok(Status::Answered), |error| Err(minolab::Error::from(error).into()))
}
