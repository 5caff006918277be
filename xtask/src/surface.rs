//! The items of the `minolab` crate that the manual or the crate's examples show, a line for each.
//!
//! They are read from rustdoc's pages. Its JSON needs a nightly compiler, and leaves out the items
//! that come from the internal crates.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use scraper::{ElementRef, Html, Selector};

const DECLARATIONS: &str = ".item-decl";
const METHODS: &str = "#implementations-list h4.code-header";

pub fn run() -> Result<()> {
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["doc", "--locked", "--no-deps", "--package", "minolab"]);
    rustdoc.env("RUSTDOCFLAGS", "-D warnings").current_dir(crate::root());
    ensure!(rustdoc.status()?.success(), "rustdoc failed");

    let pages = crate::root().join("target/doc/minolab");
    let [declarations, methods, links] = [DECLARATIONS, METHODS, ".all-items a"]
        .map(|css| Selector::parse(css).expect("it is valid"));
    let index = Html::parse_document(&fs::read_to_string(pages.join("all.html"))?);
    let (shown, mut lines) = (shown_names()?, BTreeSet::new());
    for link in index.select(&links) {
        let name = link.text().collect::<String>();
        // A program that calls a job reads its report, without writing that type's name.
        let last = name.rsplit("::").next().unwrap_or_default();
        if !shown.contains(last) && !shown.contains(&last.replace("Report", "Request")) {
            continue;
        }
        let page = fs::read_to_string(pages.join(link.attr("href").unwrap_or_default()))?;
        let page = Html::parse_document(&page);
        let is_shown = |method: &String| {
            words(method)
                .skip_while(|&word| word != "fn")
                .nth(1)
                .is_some_and(|own| shown.contains(own))
        };
        let methods = page.select(&methods).map(signature).filter(is_shown);
        let items = page.select(&declarations).map(signature).chain(methods);
        lines.extend(items.map(|item| format!("{name}: {item}\n")));
    }
    let snapshot = expect_test::expect_file!["../../surface/rust.txt"];
    snapshot.assert_eq(&lines.into_iter().collect::<String>());
    Ok(())
}

/// The words of the crate's examples, and of the Rust paths in the manual.
fn shown_names() -> Result<BTreeSet<String>> {
    let mut git = Command::new("git");
    git.args(["ls-files", "README.md", "docs/*.md", "crates/minolab/src"])
        .current_dir(crate::root());
    let mut names = BTreeSet::new();
    for file in String::from_utf8(git.output()?.stdout)?.lines() {
        let text = fs::read_to_string(crate::root().join(file))?;
        let (fence, mark) = if file.ends_with(".rs") { ("```", "//!") } else { ("`", "minolab::") };
        let code = text.split(fence).skip(1).step_by(2).filter(|code| code.contains(mark));
        names.extend(code.flat_map(words).map(str::to_owned));
    }
    Ok(names)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The text on one line, without the labels of rustdoc's buttons.
fn signature(item: ElementRef) -> String {
    let text = item.text().filter(|text| !text.starts_with("Show ")).collect::<String>();
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}
