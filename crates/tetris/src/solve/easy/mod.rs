//! The cases that Asif et al. put in P, in "Tetris is NP-hard even with O(1) rows or columns".

mod line;
mod two_columns;

use minolab_search::{Budget, Stop};

use super::answer::{Answer, Decision};
use crate::Game;

type Algorithm = fn(&Game, &Budget) -> Result<Decision, Stop>;

/// The answer, if one of the paper's algorithms applies.
pub fn decide(game: &Game, budget: &Budget) -> Option<Answer> {
    if game.rules.hold || game.queue.is_empty() {
        return None;
    }
    let (method, algorithm): (_, Algorithm) = if game.board.width() == 1 {
        ("one-column", line::one_column)
    } else if line::is_easy_row(game) {
        ("one-row", line::one_row)
    } else if two_columns::applies(game) {
        ("two-columns", two_columns::decide)
    } else {
        return None;
    };
    let answer = match algorithm(game, budget) {
        Ok(Ok(plays)) => Answer::yes(plays),
        Ok(Err(proof)) => Answer::no(proof),
        Err(stop) => Answer::unknown(stop, Vec::new()),
    };
    Some(Answer { method, ..answer })
}
