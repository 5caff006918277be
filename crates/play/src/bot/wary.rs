//! A bot with no preview that thinks twice near the top.

use minolab_tetris::{Piece, Placement};

use super::Judge;
use crate::Field;

/// It thinks twice if its first choice would leave fewer free rows than this.
const SAFE_ROWS: usize = 3;
/// The moves that it then thinks about.
const CANDIDATES: usize = 3;

/// Near the top, of its few best drops, the one after which the fewest of the seven pieces lose, and
/// then the one after which they score best on average.
pub fn best_drop(judge: &Judge, field: &Field, piece: Piece) -> Option<Placement> {
    let (greedy, mut after) = (judge.best_drop(field, piece)?, *field);
    after.lock(greedy);
    if after.stack() + SAFE_ROWS <= field.height() {
        return Some(greedy);
    }
    let drops: Vec<Placement> = field.drops(piece).collect();
    let mut ranked: Vec<(Placement, f32)> = judge.scores(field, &drops).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let prospects = ranked.iter().take(CANDIDATES).map(|&(placement, _)| {
        let mut after = *field;
        let reward = judge.reward(placement, after.lock(placement));
        let scores = Piece::ALL.into_iter().filter_map(|next| judge.best_score(&after, next));
        (
            placement,
            scores.fold((0, 0.0), |(playable, sum), score| (playable + 1, sum + reward + score)),
        )
    });
    prospects.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}
