//! A guide as one HTML page, with no script and nothing to fetch.

use html_escape::{encode_double_quoted_attribute, encode_text};
use minolab_scene::Grid;

use super::Guide;
use crate::Error;
use crate::definition::Text;
use crate::fumen::link;
use crate::pc::solution::percentage;

const MOST_DRAWN: usize = 2000;
const CELL: f32 = 22.0;

const STYLE: &str = "\
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.45 system-ui, sans-serif;
  color: #1f2430; background: #fff; overflow-wrap: anywhere }
p { margin: .2rem 0 }
code { user-select: all }
svg { display: block; max-width: 100%; height: auto }
ol { display: grid; grid-template-columns: repeat(auto-fill, 220px); gap: 1.5rem; padding: 0; list-style: none }
li { break-inside: avoid }
h3 { margin: 0 0 .3rem; font-size: 1rem }
li p { margin: .1rem 0; color: #545d70 }
table { border-collapse: collapse }
th, td { padding: .15rem 1rem .15rem 0; border-bottom: 1px solid #dde1e8; text-align: right }";

/// A board that links to its fumen, if it has one.
fn write_board(out: &mut Text, grid: &Grid, name: &str, fumen: Option<&str>) {
    let svg = grid.to_canvas(CELL).to_svg();
    let board = format!("<div role=\"img\" aria-label=\"{name}\">{svg}</div>");
    match fumen {
        Some(fumen) => writeln!(out, "{}", anchor(&link(fumen), &board)),
        None => writeln!(out, "{board}"),
    }
}

fn anchor(link: &str, html: &str) -> String {
    format!("<a href=\"{}\">{html}</a>", encode_double_quoted_attribute(link))
}

pub(super) fn page(guide: &Guide) -> Result<String, Error> {
    let (title, mut out) = (encode_text(&guide.title), Text::default());
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">");
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}\n</style>\n<h1>{title}</h1>");
    let notes = guide.notes.iter().cloned().chain(guide.cut_note(MOST_DRAWN));
    out.lines(notes.map(|note| format!("<p>{}</p>", encode_text(&note))));
    if let Some(link) = guide.link() {
        writeln!(out, "<p>{}</p>", anchor(&link, "Open all solutions in the fumen editor"));
    }
    if let Some(fumen) = &guide.fumen {
        writeln!(out, "<details><summary>All solutions as one fumen, to copy</summary>");
        writeln!(out, "<code>{}</code></details>", encode_text(fumen));
    }
    let (setup, solved) = guide.grids(MOST_DRAWN)?;
    writeln!(out, "<h2>Setup</h2>");
    write_board(&mut out, &setup, "The setup", None);
    if !solved.is_empty() {
        writeln!(out, "<h2>Solutions</h2>\n<ol>");
        for ((number, page), grid) in (1..).zip(&guide.pages).zip(&solved) {
            let (facts, drawing) = (page.facts(guide.total), &page.solution.drawing);
            writeln!(out, "<li>\n<h3>{number}. {}</h3>", facts[0]);
            let name = format!("Solution {number}, with {}", drawing.order);
            write_board(&mut out, grid, &name, Some(&drawing.fumen));
            out.lines(facts[1..].iter().map(|fact| format!("<p>{fact}</p>")));
            writeln!(out, "</li>");
        }
        writeln!(out, "</ol>");
    }
    if !guide.kept.is_empty() {
        writeln!(
            out,
            "<h2>Saves</h2>\n<p>How often these solutions can keep each piece, if each queue"
        );
        writeln!(out, "is played for any save, mode or score that is named above.</p>");
        writeln!(out, "<table>\n<tr><th>Piece<th>Rate<th>Queues");
        for kept in &guide.kept {
            let rate = percentage(kept.count, guide.total);
            writeln!(out, "<tr><th scope=\"row\">{}<td>{rate}<td>{}", kept.save, kept.count);
        }
        writeln!(out, "</table>");
    }
    writeln!(out, "</html>");
    Ok(out.0)
}
