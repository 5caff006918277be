//! Chores for developers: `cargo xtask --help`.

mod bench;
mod docs;
mod fuzz;
mod surface;
mod web;

use std::path::Path;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(name = "cargo xtask")]
enum Chore {
    /// Time minolab against its peers and print the tables of docs/performance.md
    Bench(bench::Args),
    /// Run the examples of the README and the docs, and check their links
    Docs(docs::Args),
    /// Fuzz the parsers
    Fuzz(fuzz::Args),
    /// Compare the public items of the minolab crate with surface/rust.txt
    Surface,
    /// Build the pages, and then the minolab binary that holds them
    Web(web::Args),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Bench(args) => bench::run(args),
        Chore::Docs(args) => docs::run(&args),
        Chore::Fuzz(args) => fuzz::run(args),
        Chore::Surface => surface::run(),
        Chore::Web(args) => web::run(&args),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}
