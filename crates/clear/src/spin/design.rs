//! What a search for spins is asked, and what it finds.

use std::ops::Deref;

use minolab_search::Checked;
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

/// A design's pieces. Only solution-finder's listing has designs that cannot be played to a spin.
#[derive(Clone, Debug)]
pub enum Pieces {
    Played(Checked<Build>),
    Drawn(Build),
}

impl Deref for Pieces {
    type Target = Build;

    fn deref(&self) -> &Build {
        match self {
            Pieces::Played(build) => build,
            Pieces::Drawn(build) => build,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Design {
    /// The T is last. The others are in an order that can be played, if there is one.
    pub build: Pieces,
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
    pub(super) fn replayed(self, checker: &mut Checker) -> Design {
        let queue = self.build.order();
        match (self.build, self.spin) {
            (Pieces::Drawn(build), Some(spin)) if self.is_buildable => {
                let claimed = Clear { lines: self.lines.0, mini: Some(spin.is_mini) };
                let played = checker.line(&queue, build, |clears| clears.last() == Some(&claimed));
                Design { build: Pieces::Played(played.expect(WRONG)), ..self }
            }
            (build, _) => {
                if self.is_buildable {
                    checker.clears(&queue, &build.plays()[..queue.len() - 1]).expect(WRONG);
                }
                Design { build, ..self }
            }
        }
    }
}
