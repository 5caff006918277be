//! Solutions as fumens, links and pages of links.

use itertools::Itertools;
use minolab_clear::build::Build;
use minolab_input::Error;
use minolab_search::Budget;
use minolab_tetris::{Orientation, fumen};

use crate::sheet::{gather, table};

pub const EDITOR: &str = "http://fumen.zui.jp/?";

/// One coloured page, or a page for each piece.
pub fn fumen_of(build: &Build, is_split: bool) -> String {
    fumen::encode(&if is_split { build.pages() } else { vec![build.page()] })
}

pub fn order_of(build: &Build) -> String {
    build.parts.iter().map(|part| part.piece).join("")
}

/// An orientation as solution-finder writes it in an operation.
pub fn facing(orientation: Orientation) -> &'static str {
    ["0", "R", "2", "L"][orientation as usize]
}

/// A page that lists fumens under their labels, after one fumen of all the builds, or of as many as
/// a fumen holds.
pub fn html(
    title: &str,
    builds: &[&Build],
    links: impl IntoIterator<Item = (String, String)>,
    budget: &Budget,
) -> Result<String, Error> {
    let pages = gather(builds.iter().take(fumen::MOST_PAGES).map(|build| build.page()), budget)?;
    let label = match pages.len() == builds.len() {
        true => "All solutions".to_owned(),
        false => format!("The first {} solutions", pages.len()),
    };
    let all = (!pages.is_empty()).then(|| (label, fumen::encode(&pages)));
    let link = |(label, fumen): (String, String)| {
        format!("<div><a href='{EDITOR}{fumen}'>{}</a></div>", html_escape::encode_text(&label))
    };
    let title = html_escape::encode_text(title);
    let head = format!(
        "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='UTF-8'>\n<title>{title}</title>\n<h1>{title}</h1>"
    );
    Ok(table(&head, all.into_iter().chain(links).map(link), budget)? + "</html>\n")
}
