//! What training plays, and what it values, against each kind of dealer.

use minolab_search::Dice;

use crate::beam::Prices;
use crate::game::{Dealer, Game};
use crate::well::Well;

#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// What a line is worth for each move by which it comes later.
    pub discount: f32,
    /// The further share of its value that a well loses for each spoilt row past the first two. A
    /// narrow beam scores best by spoiling rows for quick lines, but a wide one lasts by not doing so.
    pub spoilage: f32,
    /// The share of games that start from [`hollow_well`], at first.
    pub hollow: f32,
    /// A game that goes on from the last batch starts from the best of so many wells.
    pub rivals: usize,
    /// Most games are given up once their value is under this share of the mean.
    pub hopeless: f32,
    pub beam_width: usize,
    /// Those of the search itself, whose wide beams can wait longer for their lines.
    pub prices: Prices,
}

impl Course {
    pub fn of(game: &Game) -> Course {
        match game.dealer {
            Dealer::Hatetris | Dealer::HatetrisMild => Course {
                discount: 0.995,
                spoilage: 0.02,
                hollow: 0.5,
                rivals: 4,
                hopeless: 0.6,
                beam_width: 3,
                prices: Prices { line: 0.2, spoilt_row: -0.15 },
            },
            Dealer::Queue(_) => Course {
                discount: 0.996,
                spoilage: 0.0,
                hollow: 0.0,
                rivals: 2,
                hopeless: 0.3,
                beam_width: 3,
                prices: Prices::FAIR,
            },
        }
    }
}

/// A random well whose rows each have one gap, under a tower at one wall.
///
/// Long games of Hatetris stay in such wells: the tower sets the height of the stack, so the dealer
/// overlooks what happens below it. No beam from the empty well would find that out, since the
/// walls take many moves to build before they pay.
pub fn hollow_well(game: &Game, dice: &mut Dice) -> Well {
    let (mut well, stack) = (Well::default(), game.height - dice.below(game.height.div_ceil(2)));
    let (walled, thickest) = (stack - dice.below(stack.div_ceil(2)), game.width / 2 - 1);
    let tower = if dice.below(2) == 0 { [1, 0] } else { [0, 1] };
    for (y, row) in well.0[..stack].iter_mut().enumerate() {
        let [left, right] =
            if y < walled { [(); 2].map(|()| 1 + dice.below(thickest)) } else { tower };
        *row = (((1u32 << left) - 1) | ((1 << right) - 1) << (game.width - right)) as u16;
    }
    well
}
