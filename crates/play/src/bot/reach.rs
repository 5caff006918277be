use minolab_search::VectorPath;
use minolab_tetris::engine::{Column, Mover};
use minolab_tetris::{KickTable, Movement, Piece, Placement, Rules, Shape};

use crate::Field;

/// The engine's move generator, for fields of one width.
#[derive(Clone, Debug)]
pub struct Reach {
    movers: [Mover; 7],
    path: VectorPath,
}

impl Reach {
    pub fn new(width: usize, kicks: &KickTable, movement: Movement, path: VectorPath) -> Reach {
        let rules = Rules { movement, ..Rules::default() };
        let mover = |piece| Mover::new(&Shape::tetromino(piece, kicks), width, rules);
        Reach { movers: Piece::ALL.map(mover), path }
    }

    /// Every place where the piece can lock, coming from above the stack.
    pub fn placements(&self, field: &Field, piece: Piece) -> Vec<Placement> {
        let columns: Vec<u64> = field.columns().iter().map(|&column| column.into()).collect();
        let mut found = Vec::new();
        u64::placements(self.path, &self.movers[piece as usize], &columns, &mut found);
        // The order of finding may differ between vector paths, and ties must not.
        found.sort_unstable_by_key(|found| (found.at.orientation, found.at.corner));
        found.iter().map(|found| Placement { piece, at: found.at }).collect()
    }
}
