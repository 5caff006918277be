//! The reductions with tetrominoes (Theorems 4.1 and 5.1).
//!
//! A bucket is a channel two cells wide, with a notch every five cells. An L *preps* it; each
//! `OJO` then uses a notch and leaves it prepped, and `OI` uses one and leaves it unprepped.
//!
//! ```text
//! ..#      ..#      OO#      ..#
//! ..#      ..#      OO#      I.#
//! ..#      ..#      JJ#      I.#
//! ...  L   ...  OJO JOO  or  IOO
//! ...      ...      JOO      IOO
//! ..#      LL#      ###      ###
//! #.#      #L#      ###      ###
//! #.#      #L#      ###      ###
//! ```

use minolab_tetris::{Block, Cell};

use super::draft::{Area, Draft};
use super::layout::Layout;

/// A piece, and its cells as (across, along) from the first cell of a bucket's lowest open notch.
type Step = (&'static str, [(i32, i32); 4]);

/// Cells along a bucket from one notch to the next.
const PERIOD: i32 = 5;
/// Cells along a bucket before its first notch.
const TAIL: i32 = 3;

const INITIATOR: Step = ("L", [(1, -3), (1, -2), (1, -1), (0, -1)]);
const INTO_NOTCH: Step = ("O", [(1, 0), (2, 0), (1, 1), (2, 1)]);
const BESIDE_NOTCH: Step = ("J", [(0, 0), (0, 1), (0, 2), (1, 2)]);
const FILLER: [Step; 3] = [INTO_NOTCH, BESIDE_NOTCH, ("O", [(0, 3), (1, 3), (0, 4), (1, 4)])];
const TERMINATOR: [Step; 2] = [INTO_NOTCH, ("I", [(0, 0), (0, 1), (0, 2), (0, 3)])];
const COLUMN_CLOSERS: [Step; 3] =
    [INITIATOR, ("J", [(0, 0), (1, 0), (2, 0), (2, -1)]), ("L", [(2, 1), (3, 1), (3, 0), (3, -1)])];
const ROW_CLOSERS: [Step; 6] = [
    INITIATOR,
    INTO_NOTCH,
    BESIDE_NOTCH,
    ("O", [(1, 3), (2, 3), (1, 4), (2, 4)]),
    ("J", [(0, 3), (0, 4), (0, 5), (1, 5)]),
    ("L", [(-1, 5), (-1, 6), (0, 6), (1, 6)]),
];

/// The rows at the top of `columns`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    Plain,
    /// The filled cells of the top `width` rows are one polyomino, so that one piece can bring them.
    Connected,
}

/// Theorem 4.1: buckets beside a corridor, and an alley that the T's row seals.
pub fn columns(layout: &Layout, width: i32, top: Top) -> Draft {
    let (left, lid, spacer) = match top {
        Top::Plain => (0, 1, 0),
        Top::Connected => (width - 8, 2, (width + 3) / 4 * 4),
    };
    let pitch = PERIOD * layout.target + 22;
    let corridor = 12 * layout.buckets * (layout.target + 4) + 12 + spacer;
    let alley = corridor + 4;
    let mut draft = Draft::new(width, alley + lid, Block::Grey);
    let roof = draft.height - 1;
    let foot = roof - corridor - 1;
    let base = |bucket| draft.height - spacer - (bucket + 1) * pitch;
    let bases: Vec<i32> = (0..layout.buckets).map(base).collect();

    draft.name_buckets(layout.buckets, |b| Area::new(left + 2, bases[b as usize], 4, pitch - 2));
    let place = |bucket, across, along| Cell(left + 2 + across, bases[bucket as usize] + along);
    fill_buckets(&mut draft, layout, |number| number + 1, &COLUMN_CLOSERS, place);

    let at = |y, cells: [(i32, i32); 4]| cells.map(|(dx, dy)| Cell(left + dx, y + dy));
    draft.inlay("Z", at(foot, [(4, 1), (5, 1), (5, 0), (6, 0)]));
    for y in (foot..foot + corridor).step_by(4) {
        draft.inlay("I", Area::new(left + 7, y, 1, 4).cells());
        draft.inlay("I", Area::new(left + 6, y + 1, 1, 4).cells());
    }
    draft.inlay("J", at(roof, [(5, 0), (6, 0), (7, 0), (7, -1)]));
    draft.inlay("T", at(roof, [(1, 0), (2, 0), (3, 0), (2, -1)]));
    draft.paint(Area::new(left, 0, 1, alley).cells(), Block::Empty);
    (0..alley / 4).for_each(|_| draft.play("I", Area::new(left, 0, 1, 4).cells()));
    draft.name("T-lock", Area::new(left + 1, roof - 1, 3, 2));
    draft.name("corridor's foot", Area::new(left + 4, foot, 4, 2));
    draft
}

/// Theorem 5.1: the same buckets on their sides in the top four rows, then a lock for each row.
pub fn rows(layout: &Layout, height: i32) -> Draft {
    let (pitch, base) = (3 * PERIOD * layout.target + 11, height - 4);
    let lock = 1 + layout.buckets * pitch;
    let mut draft = Draft::new(lock + 5 + 4 * base, height, Block::Grey);

    draft.name_buckets(layout.buckets, |b| Area::new(1 + b * pitch, base, pitch - 1, 4));
    let place = |bucket, across, along| Cell(1 + bucket * pitch + along, base + 2 - across);
    fill_buckets(&mut draft, layout, |number| 3 * number, &ROW_CLOSERS, place);

    draft.inlay("T", [(0, 3), (1, 3), (2, 3), (1, 2)].map(|(x, y)| Cell(lock + x, base + y)));
    draft.inlay("O", Area::new(lock + 2, base, 2, 2).cells());
    for below in 0..base {
        draft.inlay("I", Area::new(lock + 5 + 4 * below, base - 1 - below, 4, 1).cells());
    }
    draft.name("locks", Area::new(lock, 0, draft.width - lock, height));
    draft
}

/// Cuts the buckets, and plays each number and then the closers. A number uses `notches` of its
/// bucket, and `place` turns (bucket, across, along) into a cell.
fn fill_buckets(
    draft: &mut Draft,
    layout: &Layout,
    notches: impl Fn(i32) -> i32,
    closers: &[Step],
    place: impl Fn(i32, i32, i32) -> Cell,
) {
    let at = |bucket, notch, cells: [(i32, i32); 4]| {
        cells.map(|(across, along)| place(bucket, across, TAIL + PERIOD * notch + along))
    };
    for (bucket, first, count) in layout.intervals(&notches) {
        let last = first + count - 1;
        let fillers = (first..last).flat_map(|notch| FILLER.map(|step| (notch, step)));
        let steps = [(first, INITIATOR)].into_iter().chain(fillers);
        draft.open_number();
        for (notch, (piece, cells)) in steps.chain(TERMINATOR.map(|step| (last, step))) {
            draft.play(piece, at(bucket, notch, cells));
        }
    }
    let depth = layout.numbers.iter().map(|&(a, _)| notches(a)).sum::<i32>() / layout.buckets;
    for bucket in 0..layout.buckets {
        closers.iter().for_each(|&(piece, cells)| draft.inlay(piece, at(bucket, depth, cells)));
        for (notch, step) in itertools::iproduct!(0..depth, [INITIATOR].iter().chain(&TERMINATOR)) {
            draft.paint(at(bucket, notch, step.1), Block::Empty);
        }
    }
}
