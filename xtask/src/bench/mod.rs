//! The benchmarks. Each suite runs whole processes and prints Markdown tables.

mod adversary;
mod chance;
mod draw;
mod edge;
mod gadgets;
mod longest;
mod pc;
mod pc_large;
mod play;
mod puyo;
mod python;
mod scaling;
mod score;
mod shards;
mod study;
mod table;
mod tetravex;
mod tetris;
mod theory;
mod timing;
mod web;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

type Suite = fn(&Bench) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("play", play::run),
    ("theory", theory::run),
    ("gadgets", gadgets::run),
    ("tetris", tetris::run),
    ("longest", longest::run),
    ("longest-hour", longest::hour),
    ("adversary", adversary::run),
    ("percent", pc::percent),
    ("path", pc::path),
    ("listing", pc_large::listing),
    ("threads", pc_large::threads),
    ("setups", pc::setups),
    ("chance", chance::queries),
    ("cycle", chance::cycle),
    ("score", score::run),
    ("draw", draw::run),
    ("puyo", puyo::run),
    ("tetravex", tetravex::run),
    ("edge-count", edge::count),
    ("edge-match", edge::matching),
    ("edge-hour", edge::hour),
    ("scaling", scaling::run),
    ("shards", shards::run),
    ("python", python::run),
    ("web", web::run),
    ("study", study::run),
];

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  cargo xtask bench percent --peer sfinder=../peers/sfinder.jar")]
pub struct Args {
    /// The suites to run [default: all]
    #[arg(value_parser = SUITES.iter().map(|suite| suite.0).collect::<Vec<_>>())]
    suites: Vec<String>,
    /// A peer that was built elsewhere; docs/performance.md lists the names
    #[arg(long = "peer", value_name = "NAME=PATH")]
    peers: Vec<String>,
}

/// What a suite works with.
pub struct Bench {
    peers: BTreeMap<String, PathBuf>,
    scratch: tempfile::TempDir,
}

impl Bench {
    /// The `dist` build of minolab, to run in the scratch folder.
    fn minolab(&self, args: &[&str]) -> Command {
        let mut command = Command::new(crate::root().join("target/dist/minolab"));
        command.current_dir(self.scratch.path()).args(args);
        command
    }

    /// A peer to run in the scratch folder, or nothing if it was not given.
    fn peer(&self, name: &str, args: &[&str]) -> Option<Command> {
        let path = self.peers.get(name)?;
        let is_jar = path.extension().is_some_and(|ending| ending == "jar");
        let mut command = Command::new(if is_jar { "java".as_ref() } else { path.as_os_str() });
        if is_jar {
            command.arg("-jar").arg(path);
        }
        command.current_dir(self.scratch.path()).args(args);
        Some(command)
    }

    /// Puts a file in the scratch folder.
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(std::fs::write(self.scratch.path().join(name), contents)?)
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut peers = BTreeMap::new();
    for peer in &args.peers {
        let (name, path) = peer.split_once('=').context("give a peer as NAME=PATH")?;
        let path = std::fs::canonicalize(path).with_context(|| format!("cannot find {path}"))?;
        peers.insert(name.to_owned(), path);
    }
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--profile", "dist"]).current_dir(crate::root());
    ensure!(build.status()?.success(), "the build failed");

    let bench = Bench { peers, scratch: tempfile::tempdir()? };
    for (name, suite) in SUITES {
        if args.suites.is_empty() || args.suites.iter().any(|chosen| chosen == name) {
            println!("## {name}\n");
            suite(&bench).with_context(|| format!("in the suite `{name}`"))?;
        }
    }
    Ok(())
}
