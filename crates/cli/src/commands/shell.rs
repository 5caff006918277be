//! `minolab completions` and `minolab manual`, both made from the definition of the flags.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::Cli;
use crate::door::{Failure, Json, Outcome, Status};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print the script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(minolab completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
        #[command(flatten)]
        json: Json,
    },
    /// Write a manual page for each command
    #[command(after_help = "\
Example:
  minolab manual --out ~/.local/share/man/man1 && man minolab-pc-percent")]
    Manual {
        /// The folder to write to
        #[arg(long, short, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        json: Json,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        let mut command = Cli::command().version(env!("CARGO_PKG_VERSION"));
        match self {
            Command::Completions { shell, json } => {
                // The generator panics on a closed pipe, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command, "minolab", &mut script);
                let script = String::from_utf8_lossy(&script);
                json.print(&json!({"script": script}), |out| write!(out, "{script}"))?;
            }
            Command::Manual { out, json } => {
                let folder = out.display();
                std::fs::create_dir_all(&out)
                    .and_then(|()| clap_mangen::generate_to(command, &out))
                    .map_err(|error| Failure::new(format!("cannot write to {folder}: {error}")))?;
                json.print(&json!({"out": folder.to_string()}), |out| {
                    writeln!(out, "Wrote minolab.1, and a page for each command, to {folder}.")
                })?;
            }
        }
        Ok(Status::Answered)
    }
}
