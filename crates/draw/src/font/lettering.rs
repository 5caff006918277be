//! Glyphs set in lines, and drawn.

use std::collections::BTreeMap;

use minolab_input::{Error, Line};
use minolab_scene::{Animation, Canvas, Color, Grid, Tile};
use minolab_tetris::picture::piece_tile;
use minolab_tetris::{Cell, Play};

use super::{Glyph, MARKS, lacks, plain_form};

const MOST_CHARACTERS: usize = 2_000;
/// The lines times the cells of the longest, since a picture is as large as that.
const LARGEST_PAGE: usize = 100_000;
const LETTER_GAP: usize = 1;
const WORD_GAP: usize = 4;
const LINE_GAP: usize = 2;
const CELL_PIXELS: f32 = 14.0;
/// The rows over a line in which its pieces are seen to fall.
const SKY: usize = 3;

/// A glyph at its place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    pub letter: char,
    pub glyph: Glyph,
    /// From the top, from 0.
    pub line: usize,
    /// The cells to its left.
    pub x: usize,
}

/// Sets a text in capitals. Lines break at line ends, and to stay within `wrap` cells: between
/// words where they can.
pub fn typeset(text: &str, wrap: usize) -> Result<Vec<Placed>, Error> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Error::new(format!(
            "the text is past the limit of {MOST_CHARACTERS} characters"
        )));
    }
    let mut font = BTreeMap::new();
    let mut placed: Vec<Placed> = Vec::new();
    let mut line = 0;
    for typed in minolab_input::lines(text) {
        let mut x = 0;
        for word in typed.text.split(char::is_whitespace) {
            let glyphs = spell(typed.part(word), &mut font)?;
            let mut needed =
                glyphs.iter().map(|(_, glyph)| glyph.width + LETTER_GAP).sum::<usize>();
            for (letter, glyph) in glyphs {
                let width = glyph.width + LETTER_GAP;
                if x > 0 && x + needed.max(width) - LETTER_GAP > wrap {
                    (line, x) = (line + 1, 0);
                }
                placed.push(Placed { letter, glyph, line, x });
                (x, needed) = (x + width, 0);
            }
            x += WORD_GAP;
        }
        line += 1;
    }
    let last = placed.last().ok_or_else(|| Error::new("the text is blank"))?;
    let width = placed.iter().map(|placed| placed.x + placed.glyph.width).fold(0, usize::max);
    match (last.line + 1) * width {
        ..=LARGEST_PAGE => Ok(placed),
        _ => Err(Error::new(format!(
            "{} lines of up to {width} cells are past the limit of {LARGEST_PAGE} in all; wrap them",
            last.line + 1
        ))),
    }
}

fn spell(
    word: Line,
    font: &mut BTreeMap<char, Option<Glyph>>,
) -> Result<Vec<(char, Glyph)>, Error> {
    let glyph = |(at, typed): (usize, char)| {
        let letter = plain_form(typed);
        let glyph = font.entry(letter).or_insert_with(|| Glyph::of(letter)).clone();
        let place = word.part(&word.text[at..at + typed.len_utf8()]);
        Ok((letter, glyph.ok_or_else(|| lacks(place, MARKS))?))
    };
    word.text.char_indices().map(glyph).collect()
}

/// How glyphs are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Whether the pieces hang apart, in the order in which they fall.
    pub spread: bool,
    /// One colour for all, with no borders between the pieces of a glyph.
    pub ink: Option<Color>,
}

/// A text, ready to draw.
#[derive(Clone, Debug)]
pub struct Lettering {
    pub glyphs: Vec<Placed>,
    pub look: Look,
}

impl Lettering {
    fn grid(&self) -> Grid {
        if self.look.spread {
            self.draw(self.spread_height(), |plays, index| Some(spread_lift(plays, index)))
        } else {
            self.draw(Glyph::HEIGHT, |_, _| Some(0))
        }
    }

    /// Two characters to a cell, and nothing between the glyphs, so that they read without colour.
    pub fn terminal_rows(&self) -> Vec<String> {
        let grid = self.grid();
        let cell = |x, y| match grid.get(x, y) {
            Some(Tile { color, letter, .. }) => {
                format!("{0}{letter}{letter}{0:#}", color.terminal_style())
            }
            None => "  ".to_owned(),
        };
        let row = |y| String::from_iter((0..grid.width()).map(|x| cell(x, y))).trim_end().into();
        (0..grid.height()).rev().map(row).collect()
    }

    pub fn still(&self) -> Canvas {
        paint(&self.grid())
    }

    /// Each glyph's pieces fall into place: from the sky one by one, or together from the spread.
    pub fn animation(self) -> Animation {
        const FALL_MS: u32 = 50;
        const PAUSE_MS: u32 = 2_000;
        /// The frames between the start of one piece and the next.
        const STAGGER: usize = 6;
        let (height, frames) = match self.look.spread {
            true => (self.spread_height(), self.spread_height()),
            false => (Glyph::HEIGHT + SKY, Glyph::HEIGHT + SKY + 6 * STAGGER + 1),
        };
        Animation::new(frames, move |frame| {
            let grid = self.draw(height, |plays, index| match self.look.spread {
                true => Some(spread_lift(plays, index).saturating_sub(frame)),
                false => {
                    let fallen = frame.checked_sub(index * STAGGER)?;
                    Some((height - rows_of(&plays[index]).start).saturating_sub(fallen))
                }
            });
            let pauses = frame + 1 == frames || (frame == 0 && self.look.spread);
            (paint(&grid), if pauses { PAUSE_MS } else { FALL_MS })
        })
    }

    fn spread_height(&self) -> usize {
        let tops = self.glyphs.iter().filter_map(|Placed { glyph, .. }| {
            let last = glyph.plays.len().checked_sub(1)?;
            Some(
                rows_of(&glyph.plays[last]).end
                    + spread_lift(&glyph.plays, last)
                    + glyph.lift(last),
            )
        });
        tops.fold(Glyph::HEIGHT, usize::max)
    }

    /// Lines of `height` rows. `lift` says how far over its place a piece is, if it is to be seen.
    fn draw(&self, height: usize, lift: impl Fn(&[Play], usize) -> Option<usize>) -> Grid {
        let width = self.glyphs.iter().map(|placed| placed.x + placed.glyph.width).max();
        let last_line = self.glyphs.iter().map(|placed| placed.line).max().unwrap_or(0);
        let pitch = height + LINE_GAP * if self.look.spread { 2 } else { 1 };
        let mut grid = Grid::new(width.unwrap_or(1), last_line * pitch + height);
        for Placed { glyph, line, x: left, .. } in &self.glyphs {
            for (index, play) in glyph.plays.iter().enumerate() {
                let Some(lift) = lift(&glyph.plays, index) else { continue };
                let lift = lift + glyph.lift(index);
                let tile = match self.look.ink {
                    Some(color) => Tile { color, letter: '#', group: 0 },
                    None => piece_tile(&play.piece, index),
                };
                for &Cell(x, y) in play.cells.iter().filter(|cell| cell.1 as usize + lift < height)
                {
                    grid.set(
                        left + x as usize,
                        (last_line - line) * pitch + y as usize + lift,
                        tile,
                    );
                }
            }
        }
        grid
    }
}

fn rows_of(play: &Play) -> std::ops::Range<usize> {
    let rows = play.cells.iter().map(|cell| cell.1 as usize);
    rows.clone().min().unwrap_or(0)..rows.max().map_or(0, |top| top + 1)
}

/// How far a piece must rise to hang a row over all that fall before it.
fn spread_lift(plays: &[Play], index: usize) -> usize {
    let under: usize = plays[..index].iter().map(|play| rows_of(play).len() + 1).sum();
    under.saturating_sub(rows_of(&plays[index]).start)
}

/// The tiles without their letters, which would fight with the glyphs.
fn paint(grid: &Grid) -> Canvas {
    let mut plain = grid.clone();
    for (x, y) in itertools::iproduct!(0..grid.width(), 0..grid.height()) {
        if let Some(tile) = grid.get(x, y) {
            plain.set(x, y, Tile { letter: '#', ..tile });
        }
    }
    plain.tiles_canvas(CELL_PIXELS).padded(CELL_PIXELS)
}
