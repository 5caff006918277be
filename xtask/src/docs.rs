//! Runs the manual's examples as a reader would: a page at a time, in order, beside `examples/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Blocks fenced `sh` or `console` are run, and those fenced `sh no-run` are not. What a console block
shows as output must be printed.

Example:
  cargo xtask docs docs/tetris.md")]
pub struct Args {
    /// The pages [default: all]
    pages: Vec<PathBuf>,
    /// The folder of the minolab program
    #[arg(long, default_value = "target/debug")]
    bin: PathBuf,
}

/// The shell examples of one page.
#[derive(Default)]
struct Examples {
    script: String,
    output: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut pages = args.pages.clone();
    if pages.is_empty() {
        pages.extend(["README.md", "CONTRIBUTING.md"].map(|name| crate::root().join(name)));
        for entry in crate::root().join("docs").read_dir()? {
            pages.extend(Some(entry?.path()).filter(|path| path.is_file()));
        }
    }
    let bin = args.bin.canonicalize().context("build minolab first")?;
    let mut failed = 0;
    for page in pages {
        match read(&page).and_then(|examples| examples.run(&bin)) {
            Ok(()) => println!("ok: {}", page.display()),
            Err(error) => {
                println!("FAILED: {}: {error:#}", page.display());
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} pages are wrong");
    Ok(())
}

/// Also checks that each link within the checkout leads somewhere.
fn read(page: &Path) -> Result<Examples> {
    let (text, mut examples) = (fs::read_to_string(page)?, Examples::default());
    let mut events = Parser::new(&text);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let file = dest_url.split('#').next().unwrap_or_default();
                let exists = || page.with_file_name(file).exists();
                ensure!(file.contains(':') || exists(), "the link to {file} is broken");
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                let Some(Event::Text(code)) = events.next() else { continue };
                match &*language {
                    "sh" => examples.script += &code,
                    "console" => examples.add_transcript(&code),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(examples)
}

impl Examples {
    fn add_transcript(&mut self, transcript: &str) {
        for line in transcript.lines() {
            match line.strip_prefix("$ ") {
                Some(command) => self.script += &format!("{command}\n"),
                None => self.output.push(line.to_owned()),
            }
        }
    }

    fn run(&self, bin: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&path)))?;
        let script = format!("cp -R \"$0\" .\n{}", self.script);
        let mut shell = Command::new("bash");
        shell.args(["-euxo", "pipefail", "-c", &script]).arg(crate::root().join("examples"));
        let run = shell.current_dir(&scratch).env("PATH", path).stdin(Stdio::null()).output()?;
        ensure!(run.status.success(), "{}\n{}", run.status, String::from_utf8_lossy(&run.stderr));
        let printed = String::from_utf8_lossy(&run.stdout);
        for line in &self.output {
            ensure!(printed.contains(line), "`{line}` was not printed, but:\n{printed}");
        }
        Ok(())
    }
}
