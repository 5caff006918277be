//! A puzzle to print and cut out.

use minolab_input::Error;
use minolab_scene::Canvas;

use super::MARGIN;
use super::tiles::Painter;
use crate::Puzzle;

const STYLE: &str = "@page { margin: 15mm }
body { font-family: sans-serif; max-width: 180mm; margin: auto }
section + section { break-before: page }
svg { display: block; width: 100%; height: 205mm }";

/// An HTML document of two pages: the board and its tiles, at one scale, and then the solution.
/// Users' text appears only inside the pictures, which escape it.
pub fn sheet(puzzle: &Puzzle, solution: &[usize], caption: &str) -> Result<String, Error> {
    let painter = Painter::new(puzzle)?;
    let page = |canvas: Canvas| canvas.captioned(caption).padded(MARGIN).to_svg();
    let task = page(Canvas::gallery(vec![painter.start(), painter.loose_tiles()], 1, 2.0 * MARGIN));
    let answer = page(painter.board(|cell| solution.get(cell).copied()));
    let shape = puzzle.shape();
    let torus = if shape.is_torus() { " Opposite borders must match too." } else { "" };
    let layers = match shape.axes() {
        2 => "",
        _ => " The middle of a tile gives its front and back, which must match between layers.",
    };
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Tetravex</title>\n\
         <style>\n{STYLE}\n</style>\n\
         <section>\n<h1>Tetravex</h1>\n\
         <p>Cut out the tiles and fill the board so that sides that touch are alike. \
         Do not turn the tiles.{torus}{layers}</p>\n{task}</section>\n\
         <section>\n<h1>Solution</h1>\n{answer}</section>\n</html>\n"
    ))
}
