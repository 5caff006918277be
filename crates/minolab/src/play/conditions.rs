use minolab_input::{from_json, from_json_value, without_bom};
use minolab_play::arena::Arena;
use minolab_play::bot::{Design, Method};
use minolab_play::dealer::Rule;
use minolab_play::game::{LONGEST_PREVIEW, start_board};
use minolab_play::{Field, check_range};
use minolab_tetris::Game;
use minolab_tetris::format::{Puzzle, read_puzzle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;

const BEAM_PREVIEW: usize = 5;

/// The board and the queue of the research game, in which pieces drop straight down.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// Columns, from 4 to 16. By default the width of `board`, or 10.
    pub width: Option<usize>,
    /// Rows, from 4 to 24. By default 20, or 16 for `hatetris`, or those of `board` if more.
    pub height: Option<usize>,
    /// The rows at the start, top first.
    pub board: Vec<String>,
    /// Pieces dealt ahead. By default 1 for `bastet` and none for other dealers that read the
    /// board; otherwise 5 for a beam search and none for other bots.
    pub preview: Option<usize>,
    /// Whether to deny a beam search its hold. Other bots never use it.
    pub no_hold: bool,
}

impl Conditions {
    pub(super) fn arena(&self, dealer: &str, bot: Option<Design>) -> Result<Arena, Error> {
        let rule: Rule = dealer.parse()?;
        let width = self.width.or(self.board.first().map(|row| row.chars().count())).unwrap_or(10);
        let height = self.height.unwrap_or(rule.own_height().max(self.board.len()));
        let empty = Field::new(width, height)?;
        let searches = bot.is_some_and(|bot| matches!(bot.method, Method::Beam(_)));
        let usual = if searches { BEAM_PREVIEW } else { 0 };
        let preview = self.preview.or(rule.own_preview()).unwrap_or(usual);
        check_range("preview", preview, 0..=LONGEST_PREVIEW)?;
        let start = empty.holding(&start_board(&self.board, &empty)?);
        Ok(Arena { start, rule, preview, hold: searches && !self.no_hold })
    }
}

/// Room for a fumen of the most pages.
const MOST_BOARD_MIB: usize = 8;

/// Reads a board as rows, as a fumen, or as a Tetris puzzle, whose queue and rules are ignored.
/// In JSON, the queue may be left out, and a list of rows will do.
pub fn read_board(text: &str) -> Result<Conditions, Error> {
    minolab_input::check_size("the board", text, MOST_BOARD_MIB)?;
    if without_bom(text).trim().is_empty() {
        return Err(Error::new("it is empty; for an empty board, give none"));
    }
    let puzzle: Puzzle = match from_json(text) {
        Ok(Value::Array(rows)) => from_json_value(json!({"board": rows, "queue": "I"}))?,
        Ok(Value::Object(mut keys)) if !keys.contains_key("queue") => {
            keys.insert("queue".into(), "I".into());
            from_json_value(keys.into())?
        }
        _ => read_puzzle(text, &[("queue", "I")])?,
    };
    let board = Game::from_puzzle(&puzzle)?.board;
    Ok(Conditions {
        width: Some(board.width()),
        height: puzzle.height,
        board: board.row_texts(),
        ..Conditions::default()
    })
}
