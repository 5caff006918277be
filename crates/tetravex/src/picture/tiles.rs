//! Tiles in the familiar style: four coloured triangles, each with its label.

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_input::Error;
use minolab_scene::{Align, Canvas, Color, Point};

use super::MARGIN;
use crate::{Label, Puzzle, Tile, Tiling, plain, turned};

/// The resistor colour code, black for 0 to white for 9.
const DIGITS: [u32; 10] = [
    0x26282c, 0xa9702d, 0xcf2a2a, 0xf28118, 0xf0d628, 0x62c030, 0x3468b0, 0x7d52a0, 0xb4b8b4,
    0xffffff,
];
const FRAME: Color = Color::hex(0x6b7078);
const BREAK: Color = Color::hex(0xff1f1f);
const LAYERS_PER_ROW: usize = 4;
const CORNERS: [Point; 5] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
const LABELS: [Point; 4] = [(0.5, 0.17), (0.82, 0.5), (0.5, 0.83), (0.18, 0.5)];
const MOST_TILES: usize = 20_000;

pub(super) fn check_tiles(tiles: usize) -> Result<(), Error> {
    match tiles {
        ..=MOST_TILES => Ok(()),
        _ => Err(Error::new(format!("a picture may have {MOST_TILES} tiles at most"))),
    }
}

/// Draws the tiles of one puzzle, each label in its own colour.
pub(super) struct Painter<'a> {
    puzzle: &'a Puzzle,
    colors: HashMap<&'a Label, Color>,
    size: f32,
}

impl<'a> Painter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Painter<'a>, Error> {
        check_tiles(puzzle.tiles().len())?;
        let color = |(rank, label): (usize, &'a Label)| match label.number() {
            _ if Some(label) == puzzle.rules().frame.as_ref() => (label, FRAME),
            Some(digit @ 0..=9) => (label, Color::hex(DIGITS[digit as usize])),
            _ => (
                label,
                Color::series(rank).mix(Color::PAPER, [0.5, 0.0, 0.75, 0.25][rank / 12 % 4]),
            ),
        };
        let colors =
            puzzle.tiles().iter().flatten().sorted().dedup().enumerate().map(color).collect();
        let size = if puzzle.shape().cells() <= 400 { 72.0 } else { 36.0 };
        Ok(Painter { puzzle, colors, size })
    }

    /// The board's layers, with the tile and the turn that each cell has. Pinned tiles get a heavy
    /// outline.
    fn board(&self, placed: impl Fn(usize) -> Option<(usize, u8)>) -> Canvas {
        let (shape, size) = (self.puzzle.shape(), self.size);
        let (width, area) = (shape.width(), shape.width() * shape.height());
        let layer = |layer: usize| {
            let mut canvas = Canvas::new(width as f32 * size, shape.height() as f32 * size);
            for offset in 0..area {
                let at = ((offset % width) as f32 * size, (offset / width) as f32 * size);
                let cell = layer * area + offset;
                match placed(cell).map(|(tile, turn)| turned(&self.puzzle.tiles()[tile], turn)) {
                    Some(tile) => self.tile(&mut canvas, at, size, &tile),
                    None => canvas.rect(at, (size, size), Color::WELL),
                }
                outline(&mut canvas, at, size, 1.5, Color::INK);
                if self.puzzle.pinned_cells().contains_key(&cell) {
                    outline(&mut canvas, (at.0 + 2.0, at.1 + 2.0), size - 4.0, 4.0, Color::INK);
                }
            }
            if shape.axes() > 2 {
                canvas.captioned(&format!("layer {}", layer + 1))
            } else {
                canvas
            }
        };
        Canvas::gallery((0..shape.cells() / area).map(layer).collect(), LAYERS_PER_ROW, MARGIN)
    }

    /// The board with only its pins.
    pub fn start(&self) -> Canvas {
        let turn = |cell| self.puzzle.turns_on(cell).first().copied();
        self.board(|cell| self.puzzle.pinned_cells().get(&cell).copied().zip(turn(cell)))
    }

    /// The board above its tiles, at one scale.
    pub fn task(&self) -> Canvas {
        Canvas::gallery(vec![self.start(), self.loose_tiles()], 1, 2.0 * MARGIN)
    }

    /// The board with all its tiles.
    pub fn filled(&self, tiling: &Tiling) -> Canvas {
        self.board(|cell| tiling.on(cell))
    }

    /// Puts a bar along each side of a flat board that does not match.
    fn mark_breaks(&self, canvas: &mut Canvas, tiling: &Tiling) {
        let (width, size) = (self.puzzle.shape().width(), self.size);
        let clashes = plain::clashes(self.puzzle, |cell| tiling.on(cell));
        for (thickness, color) in [(size / 6.0, Color::PAPER), (size / 10.0, BREAK)] {
            for &[cell, side] in &clashes {
                let (x, y) = ((cell % width) as f32, (cell / width) as f32);
                let ends = [side, side + 1].map(|at| CORNERS[at]);
                canvas.line(
                    ends.map(|end| ((x + end.0) * size, (y + end.1) * size)),
                    thickness,
                    color,
                );
            }
        }
    }

    /// The tiles that are not pinned, apart, so that they can be cut out.
    pub fn loose_tiles(&self) -> Canvas {
        let pinned: hashbrown::HashSet<_> = self.puzzle.pinned_cells().values().collect();
        let tiles = self.puzzle.tiles().iter().enumerate().filter(|(at, _)| !pinned.contains(at));
        let alone = |(_, tile)| {
            let mut canvas = Canvas::new(self.size, self.size);
            self.tile(&mut canvas, (0.0, 0.0), self.size, tile);
            outline(&mut canvas, (0.0, 0.0), self.size, 1.5, Color::INK);
            canvas
        };
        let per_row = self.puzzle.shape().width().max(self.puzzle.shape().cells().isqrt());
        Canvas::gallery(tiles.map(alone).collect(), per_row, self.size / 9.0)
    }

    fn tile(&self, canvas: &mut Canvas, at: Point, size: f32, tile: &Tile) {
        let (flat, further) = tile.split_at(4);
        for (side, label) in flat.iter().enumerate() {
            triangle(canvas, at, size, side, label, self.colors[label]);
            // On paper, a tile can lie upside down.
            if self.puzzle.rules().turn && matches!(label.number(), Some(6 | 9)) {
                let (x, y) = (at.0 + LABELS[side].0 * size, at.1 + (LABELS[side].1 + 0.12) * size);
                let ends = [x - 0.07 * size, x + 0.07 * size].map(|x| (x, y));
                canvas.line(ends, size / 48.0, self.colors[label].contrast());
            }
        }
        let (right, bottom) = (at.0 + size, at.1 + size);
        canvas.line([at, (right, bottom)], 0.6, Color::INK);
        canvas.line([(right, at.1), (at.0, bottom)], 0.6, Color::INK);
        if !further.is_empty() {
            let (text, middle) = (further.iter().join("/"), (at.0 + size / 2.0, at.1 + size / 2.0));
            canvas.circle(middle, size * 0.2, Color::INK);
            canvas.circle(middle, size * 0.19, Color::PAPER);
            canvas.text(
                middle,
                fitted(&text, size * 0.18, size * 0.33),
                Align::Center,
                &text,
                Color::INK,
            );
        }
    }
}

/// One side of a tile, counted clockwise from the top.
pub(super) fn triangle(
    canvas: &mut Canvas,
    at: Point,
    size: f32,
    side: usize,
    label: &Label,
    color: Color,
) {
    let place = |(x, y): Point| (at.0 + x * size, at.1 + y * size);
    canvas.polygon([CORNERS[side], CORNERS[side + 1], (0.5, 0.5)].map(place), color);
    let text = label.to_string();
    let font = fitted(&text, size * 0.25, size * if side.is_multiple_of(2) { 0.5 } else { 0.33 });
    canvas.text(place(LABELS[side]), font, Align::Center, &text, color.contrast());
}

/// The font size, up to `largest`, at which `text` is no wider than `room`.
fn fitted(text: &str, largest: f32, room: f32) -> f32 {
    largest.min(room / Canvas::text_width(text, 1.0))
}

pub(super) fn outline(canvas: &mut Canvas, (x, y): Point, size: f32, width: f32, color: Color) {
    let corners = [(x, y), (x + size, y), (x + size, y + size), (x, y + size)];
    canvas.line([&corners[..], &corners[..2]].concat(), width, color);
}

/// The tiles in place.
pub fn board(puzzle: &Puzzle, tiling: &Tiling) -> Result<Canvas, Error> {
    Ok(Painter::new(puzzle)?.filled(tiling).padded(MARGIN))
}

/// The tiles in place on a flat board, with its breaks marked.
pub fn attempt(puzzle: &Puzzle, tiling: &Tiling, caption: &str) -> Result<Canvas, Error> {
    let painter = Painter::new(puzzle)?;
    let mut canvas = painter.filled(tiling);
    painter.mark_breaks(&mut canvas, tiling);
    Ok(canvas.captioned(caption).padded(MARGIN))
}

/// The puzzle as a player meets it: the board on the left and the tiles on the right.
pub fn puzzle(puzzle: &Puzzle) -> Result<Canvas, Error> {
    let painter = Painter::new(puzzle)?;
    let halves = vec![painter.start(), painter.loose_tiles()];
    Ok(Canvas::gallery(halves, 2, 2.0 * MARGIN).padded(MARGIN))
}
