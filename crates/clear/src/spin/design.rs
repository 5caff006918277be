//! What a search for spins is asked, and what it finds.

use minolab_tetris::{Board, TSpin};

use crate::build::Build;
use crate::checker::WRONG;
use crate::{Bag, Checker, Clear, Reach};

#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub board: &'a Board,
    pub bag: Bag,
    /// The fewest lines that the T clears.
    pub lines: usize,
    /// The rows that may be completed.
    pub fill: std::ops::Range<usize>,
    /// No piece has a cell in this row or above.
    pub margin: usize,
    pub listing: Listing,
    pub reach: &'a Reach,
}

/// Which designs are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Every one that can be played, unless only some of its pieces give the T the same spin.
    Playable,
    /// Those of solution-finder. They need not be playable, and no piece that completes a row skips one.
    /// The pieces that complete the fill rows may complete higher ones too.
    SolutionFinder {
        /// The most roof pieces; with none, the T need not have a way in.
        roofs: Option<usize>,
    },
}

#[derive(Clone, Debug)]
pub struct Design {
    /// The T is last. The others are in an order that can be played, if there is one.
    pub build: Build,
    /// Whether the pieces before the T can be played, and leave it something to rest on.
    pub is_buildable: bool,
    /// How the T gets in, if it can.
    pub spin: Option<TSpin>,
    /// The lines that the T clears, and those that clear in all.
    pub lines: (usize, usize),
    /// Empty cells right under a block once the lines have cleared.
    pub holes: usize,
}

impl Design {
    /// Replays as much of it as is said to be playable.
    pub(super) fn verify(&self, checker: &mut Checker) {
        if !self.is_buildable {
            return;
        }
        let (queue, mut plays) = (self.build.order(), self.build.plays());
        plays.truncate(plays.len() - usize::from(self.spin.is_none()));
        let clears = checker.clears(&queue, &plays).expect(WRONG);
        if let Some(spin) = self.spin {
            let claimed = Clear { lines: self.lines.0, mini: Some(spin.is_mini) };
            assert_eq!(clears.last(), Some(&claimed), "{WRONG}");
        }
    }
}
