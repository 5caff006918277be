use std::collections::BTreeMap;

use minolab_tetris::Piece;
use serde::{Deserialize, Serialize};

use crate::Field;
use crate::arena::Observer;

/// Counts of what a dealer has dealt. A drought or run that a game's end cuts short counts too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sequence {
    pub counts: [u64; 7],
    /// Pieces that fitted the contour when they were dealt.
    pub fitting: u64,
    /// How many stretches without an I there were, by length.
    pub droughts: BTreeMap<u64, u64>,
    /// How many unbroken runs of S and Z there were, by length.
    pub runs: BTreeMap<u64, u64>,
    #[serde(skip)]
    drought: u64,
    #[serde(skip)]
    run: u64,
}

impl Observer for Sequence {
    fn see(&mut self, piece: Piece, field: &Field) {
        self.counts[piece as usize] += 1;
        self.fitting += u64::from(field.fits(piece));
        match piece {
            Piece::I => self.end_drought(),
            _ => self.drought += 1,
        }
        match piece {
            Piece::S | Piece::Z => self.run += 1,
            _ => self.end_run(),
        }
    }
}

impl Sequence {
    /// Adds the counts of a game that is over.
    pub fn absorb(&mut self, mut game: Sequence) {
        if game.drought > 0 {
            game.end_drought();
        }
        game.end_run();
        self.counts.iter_mut().zip(game.counts).for_each(|(sum, count)| *sum += count);
        self.fitting += game.fitting;
        for (sums, counts) in [(&mut self.droughts, game.droughts), (&mut self.runs, game.runs)] {
            counts
                .into_iter()
                .for_each(|(length, count)| *sums.entry(length).or_default() += count);
        }
    }

    fn end_drought(&mut self) {
        *self.droughts.entry(std::mem::take(&mut self.drought)).or_default() += 1;
    }

    fn end_run(&mut self) {
        if self.run > 0 {
            *self.runs.entry(std::mem::take(&mut self.run)).or_default() += 1;
        }
    }
}
