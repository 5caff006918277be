//! `minolab completions` and `minolab manual`, both made from the definition of the flags.

use std::path::{Path, PathBuf};

use clap_complete::Shell;
use serde_json::json;

use crate::door::{Failure, Json, Outcome, Status, make_folder, write_file};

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
    pub fn run(self, root: clap::Command) -> Outcome {
        let mut command = root.version(env!("CARGO_PKG_VERSION"));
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
                make_folder(&out)?;
                let mut command = command.disable_help_subcommand(true);
                command.build();
                write_pages(&command, &out)?;
                json.print(&json!({"out": folder.to_string()}), |out| {
                    writeln!(out, "Wrote minolab.1, and a page for each command, to {folder}.")
                })?;
            }
        }
        Ok(Status::Answered)
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), Failure> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    write_file(&folder.join(page.get_filename()), &text)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
