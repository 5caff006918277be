use itertools::{Itertools, izip};
use minolab_play::game::{Game, Spawn, landing};
use minolab_scene::{Align, Canvas, Color, Grid, Tile};
use minolab_tetris::picture::{block_tile, color};
use minolab_tetris::{Block, Cell, Piece, Placement};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::deal::piece_grid;
use super::{Ending, Score};
use crate::tetris::Play;

/// Characters in each panel beside the board.
const PANEL: usize = 12;

/// What the player sees at one moment. It holds nothing that the settings hide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// The board's columns.
    pub width: usize,
    /// The board's rows.
    pub height: usize,
    /// The stack's rows, top first.
    pub board: Vec<String>,
    /// The piece in play.
    pub piece: Option<Play>,
    /// Where it would land.
    pub ghost: Vec<Cell>,
    /// The letters of the coming pieces.
    pub preview: String,
    /// The letter of the held piece, or an empty text. Nothing in a game with no hold.
    pub held: Option<String>,
    /// Whether pieces appear flat side up, as on the NES. The preview and the held piece do too.
    #[serde(default)]
    pub flat_side_up: bool,
    /// The score, if it is shown.
    pub score: Option<Score>,
    /// Milliseconds played, if the score is shown.
    pub played_ms: Option<u32>,
    /// Whether the game is paused.
    pub paused: bool,
    /// Why the game ended, once it has.
    pub ending: Option<Ending>,
}

/// An item of a panel.
enum Item {
    Text(String),
    Piece(Grid),
}

impl Frame {
    pub(super) fn of(game: &Game) -> Frame {
        let settings = game.settings();
        let ghost = |spot: Placement| landing(game.traveller(spot.piece), spot).cells();
        Frame {
            width: settings.width,
            height: settings.height,
            board: game.board().row_texts(),
            piece: game.piece().map(|spot| Play::new(spot.piece.letter(), spot.cells())),
            ghost: game.piece().filter(|_| settings.ghost).into_iter().flat_map(ghost).collect(),
            preview: game.preview().map(Piece::letter).collect(),
            held: settings.hold.then(|| game.held().map(Piece::letter).into_iter().collect()),
            flat_side_up: game.spawns() == Spawn::Nes,
            score: settings.show_score.then(|| game.score()),
            played_ms: settings.show_score.then(|| game.played_ms()),
            paused: game.is_paused(),
            ending: game.ending(),
        }
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.width, self.height);
        for (y, row) in self.board.iter().rev().enumerate() {
            let tiles = row.chars().map(|letter| block_tile(Block::from_letter(letter)?));
            tiles
                .enumerate()
                .for_each(|(x, tile)| tile.into_iter().for_each(|tile| grid.set(x, y, tile)));
        }
        if let Some(play) = &self.piece
            && let Some(piece) = play.piece.chars().find_map(Piece::from_letter)
        {
            let solid = Tile { color: color(piece), letter: piece.letter(), group: 1 };
            let faint = Tile { color: solid.color.mix(Color::WELL, 0.75), letter: ':', group: 2 };
            for (cells, tile) in [(&self.ghost, faint), (&play.cells, solid)] {
                cells.iter().for_each(|&Cell(x, y)| grid.set(x as usize, y as usize, tile));
            }
        }
        grid
    }

    /// What stands left of the board, and what right.
    fn panels(&self) -> [Vec<Item>; 2] {
        let text = |text: &str| Item::Text(text.to_owned());
        let grid = |piece| piece_grid(piece, self.flat_side_up);
        let piece = |letter| Item::Piece(Piece::from_letter(letter).map_or(Grid::new(4, 2), grid));
        let (mut left, mut right) = (Vec::new(), Vec::new());
        if let Some(held) = &self.held {
            left.extend([text("HOLD"), piece(held.chars().next().unwrap_or(' '))]);
        }
        if let Some((score, ms)) = self.score.zip(self.played_ms) {
            let time = format!("{}:{:02}", ms / 60_000, ms / 1000 % 60);
            let figures =
                [score.points.to_string(), score.lines.to_string(), score.level.to_string(), time];
            for (label, figure) in ["SCORE", "LINES", "LEVEL", "TIME"].into_iter().zip(figures) {
                left.extend([text(label), Item::Text(figure), text("")]);
            }
        }
        right.extend((!self.preview.is_empty()).then(|| text("NEXT")));
        right.extend(self.preview.chars().map(piece));
        [left, right]
    }

    /// Lines of equal width for a terminal. They read the same with their colours stripped.
    pub fn terminal_rows(&self) -> Vec<String> {
        let [left, right] = self.panels().map(|items| {
            let lines = items.into_iter().flat_map(|item| match item {
                Item::Text(text) => vec![format!("  {text:<0$.0$}", PANEL - 2)],
                Item::Piece(grid) => {
                    let rows = grid.terminal_rows().into_iter();
                    let rows = rows.map(|row| format!("  {}  ", row.replace('.', " ")));
                    rows.chain([" ".repeat(PANEL)]).collect()
                }
            });
            lines.collect_vec()
        });
        let rule = "─".repeat(2 * self.width);
        let rows = self.grid().terminal_rows().into_iter().map(|row| format!("│{row}│"));
        let well = [format!("┌{rule}┐")].into_iter().chain(rows).chain([format!("└{rule}┘")]);
        let (blank, tall) = (|_| " ".repeat(PANEL), (self.height + 2).max(left.len()));
        let well = well.pad_using(tall, |_| " ".repeat(2 * self.width + 2));
        let lines = izip!(
            left.into_iter().pad_using(tall, blank),
            well,
            right.into_iter().pad_using(tall, blank)
        );
        lines.map(|(left, well, right)| left + &well + &right).collect()
    }

    /// The characters in each of [`Frame::terminal_rows`].
    pub fn terminal_width(&self) -> usize {
        2 * (PANEL + self.width + 1)
    }

    pub(super) fn canvas(&self) -> Canvas {
        const CELL: f32 = 18.0;
        const SIDE: f32 = 84.0;
        let well = self.grid().to_canvas(CELL);
        let mut canvas = Canvas::new(well.width + 2.0 * SIDE, well.height);
        for (items, left) in self.panels().into_iter().zip([0.0, SIDE + well.width + 16.0]) {
            let mut top = 0.0;
            for item in items {
                match item {
                    Item::Text(text) => {
                        canvas.text((left, top + 8.0), 13.0, Align::Left, &text, Color::INK)
                    }
                    Item::Piece(grid) => {
                        canvas.place(grid.tiles_canvas(14.0), (left, top + 2.0));
                        top += 24.0;
                    }
                }
                top += 17.0;
            }
            canvas.height = canvas.height.max(top);
        }
        canvas.place(well, (SIDE, 0.0));
        canvas.padded(14.0)
    }
}
