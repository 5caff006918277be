//! A guide as one picture.

use itertools::Itertools;
use minolab_scene::{Align, Animation, Canvas, Color, Grid};

use super::Guide;
use crate::{Error, Picture};

const MOST_DRAWN: usize = 600;
const PER_ROW: usize = 4;
const CELL: f32 = 22.0;
const GAP: f32 = 24.0;
const WIDTH: f32 = PER_ROW as f32 * (10.0 * CELL + GAP) - GAP;
const FRAME_MS: u32 = 1500;

/// A text in lines of at most `width` pixels, broken at spaces where it has them.
fn paragraph(text: &str, size: f32, color: Color, width: f32) -> Canvas {
    let most = (width / Canvas::text_width("m", size)) as usize;
    let letters = text.chars().collect_vec();
    let (mut rest, mut canvas) = (&letters[..], Canvas::new(width, 0.0));
    while !rest.is_empty() {
        let end = match rest.get(..=most) {
            Some(line) => line.iter().rposition(|&letter| letter == ' ').map_or(most, |at| at + 1),
            None => rest.len(),
        };
        let line = String::from_iter(&rest[..end]);
        canvas.text((0.0, canvas.height + 0.7 * size), size, Align::Left, &line, color);
        (canvas.height, rest) = (canvas.height + (1.4 * size).round(), &rest[end..]);
    }
    canvas
}

fn column(parts: impl IntoIterator<Item = Canvas>, gap: f32) -> Canvas {
    Canvas::gallery(parts.into_iter().collect(), 1, gap)
}

/// A board between its heading and some smaller lines.
fn panel(heading: &str, grid: &Grid, below: &[String]) -> Canvas {
    let board = grid.to_canvas(CELL);
    let heading = paragraph(heading, 14.0, Color::INK, board.width);
    let below = below.iter().map(|line| paragraph(line, 13.0, Color::MUTED, board.width));
    let below = column(below, 0.0);
    column([heading, board, below], 4.0)
}

impl Guide {
    /// The title, the setup and the first 600 solutions, which the animation shows in turn.
    pub fn picture(&self) -> Result<Picture, Error> {
        let (setup, solved) = self.grids(MOST_DRAWN)?;
        let mut panels = vec![panel("Setup", &setup, &[])];
        for ((number, page), grid) in (1..).zip(&self.pages).zip(&solved) {
            let facts = page.facts(self.total);
            panels.push(panel(&format!("{number}. {}", facts[0]), grid, &facts[1..]));
        }
        let frame = |panel: &Canvas| {
            let title = paragraph(&self.title, 16.0, Color::INK, panel.width);
            (column([title, panel.clone()], 8.0).padded(GAP), FRAME_MS)
        };
        let animation = Animation::from_frames(panels.iter().map(frame).collect());
        let notes = self.notes.iter().cloned().chain(self.cut_note(MOST_DRAWN));
        let notes = column(notes.map(|note| paragraph(&note, 14.0, Color::MUTED, WIDTH)), 0.0);
        let heading = column([paragraph(&self.title, 26.0, Color::INK, WIDTH), notes], 6.0);
        let still = column([heading, Canvas::gallery(panels, PER_ROW, GAP)], GAP);
        Ok(Picture::new(still.padded(GAP), Some(animation)))
    }
}
