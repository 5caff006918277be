//! Two columns, with pieces of any size, in polynomial time (Theorem 3.2).
//!
//! Each row holds one cell, on the left or the right, so the board is a stack of sides. A piece
//! pops the rows that its stem completes and pushes those that it leaves half full: the game is a
//! pushdown automaton. [`Stacks`] holds every stack that play can reach in one shared graph.

mod stacks;
mod word;

use itertools::Itertools;
use minolab_search::{Budget, Stop};

use self::stacks::Stacks;
use self::word::{Side, Word};
use crate::solve::answer::Decision;
use crate::solve::queued::queued_shapes;
use crate::{Cell, Game, Goal, Lockout, Play, Shape, Turn};

/// Most wins stay among the lowest stacks, so narrow passes go first. Only a pass that drops no
/// stack may say no, and the last drops none.
const BEAMS: [usize; 3] = [4, 64, usize::MAX];

/// Whether the board is a stack of sides, and no kick carries a bar past an unlike row.
pub fn applies(game: &Game) -> bool {
    let can_jump = |shape: &&Shape| {
        let is_long_half_turn = |turn: &Turn| {
            turn.from.turned(2) == turn.to
                && shape.width(turn.from) == 1
                && turn.kicks.iter().any(|kick| kick.1.unsigned_abs() as usize >= shape.area())
        };
        shape.turns().iter().any(is_long_half_turn)
    };
    game.board.width() == 2
        && game.rules.lockout == Lockout::Partial
        && game.board.filled().count() == game.board.stack()
        && !queued_shapes(game).iter().any(can_jump)
}

pub fn decide(game: &Game, budget: &Budget) -> Result<Decision, Stop> {
    let words = game.pieces.shapes().iter().map(|shape| Word::all(shape, game)).collect_vec();
    let start = game.board.filled().map(|(cell, _)| cell.0 as Side).collect_vec();
    let area: usize = game.queue.iter().map(|&piece| game.pieces[piece].area()).sum();
    if game.goal == Goal::Clear && !(start.len() + area).is_multiple_of(2) {
        return Ok(Err("the board and the pieces have an odd number of cells".to_owned()));
    }
    let mut decision = Err(String::new());
    for beam in BEAMS {
        let mut stacks = Stacks::new(&start, game.height, beam, budget);
        let loss = play_queue(game, &words, &mut stacks, budget)?;
        decision = loss.map_or_else(|| Ok(plays_of(game, &start, stacks.way_to_lowest())), Err);
        if decision.is_ok() || stacks.is_complete() {
            break;
        }
    }
    Ok(decision)
}

/// Plays until the goal is met, or else says why none of `stacks` meets it.
fn play_queue<'a>(
    game: &Game,
    words: &'a [Vec<Word>],
    stacks: &mut Stacks<'a>,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    budget.begin("following the stacks of two columns", game.queue.len() as u64);
    for (number, piece) in (1..).zip(&game.queue) {
        stacks.play(&words[piece.index()])?;
        budget.advance(1);
        if stacks.is_lost() {
            return Ok(Some(format!("every line of play locks out by piece {number}")));
        }
        if game.goal == Goal::ClearAny && stacks.can_be_empty() {
            break;
        }
    }
    let is_won = game.goal == Goal::Survive || stacks.can_be_empty();
    Ok((!is_won).then(|| "no line of play empties the board".to_owned()))
}

/// Drops each word on the stack.
fn plays_of(game: &Game, start: &[Side], words: Vec<&Word>) -> Vec<Play> {
    let mut stack = start.to_vec();
    let play = |(word, &piece): (&Word, _)| {
        let open = stack.iter().rev().take_while(|&&side| side != word.side()).count();
        let popped = open.min(word.stem);
        let fall = if word.stem == word.height { open } else { popped };
        let corner = Cell(0, (stack.len() - fall) as i32);
        stack.truncate(stack.len() - popped);
        stack.extend(&word.sides[popped..]);
        Play::new(game.pieces[piece].name(), word.cells.iter().map(|&cell| cell + corner))
    };
    words.into_iter().zip(&game.queue).map(play).collect()
}
