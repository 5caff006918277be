//! The public items of the `minolab` crate, a line for each.
//!
//! They are read from rustdoc's pages. Its JSON needs a nightly compiler, and leaves out the items
//! that come from the internal crates.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use scraper::{ElementRef, Html, Selector};

/// Declarations with their fields and variants, inherent items, and the traits implemented.
const ITEMS: &str = ".item-decl, #implementations-list .code-header, \
    #trait-implementations-list h3.code-header, \
    #synthetic-implementations-list :is([id^=impl-Send-], [id^=impl-Sync-]) .code-header";

pub fn run() -> Result<()> {
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["doc", "--locked", "--no-deps", "--package", "minolab"]);
    rustdoc.env("RUSTDOCFLAGS", "-D warnings").current_dir(crate::root());
    ensure!(rustdoc.status()?.success(), "rustdoc failed");

    let pages = crate::root().join("target/doc/minolab");
    let (items, mut lines) = (Selector::parse(ITEMS).expect("it is valid"), BTreeSet::new());
    let index = Html::parse_document(&fs::read_to_string(pages.join("all.html"))?);
    let links = Selector::parse(".all-items a").expect("it is valid");
    for link in index.select(&links) {
        let name = link.text().collect::<String>();
        let page = pages.join(link.attr("href").unwrap_or_default());
        for item in Html::parse_document(&fs::read_to_string(page)?).select(&items) {
            lines.insert(format!("{name}: {}\n", signature(item)));
        }
    }
    let snapshot = expect_test::expect_file!["../../surface/rust.txt"];
    snapshot.assert_eq(&lines.into_iter().collect::<String>());
    Ok(())
}

/// The text on one line, without the labels of rustdoc's buttons.
fn signature(item: ElementRef) -> String {
    let text = item.text().filter(|text| !text.starts_with("Show ")).collect::<String>();
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}
