//! The reductions in which a number is one bar, and a bucket is a gap.

use minolab_tetris::{Block, Cell};

use super::draft::{Area, Draft};
use super::layout::Layout;

/// Proposition 5.13. The last bar fits only if the others have cleared the row.
pub fn one_row(layout: &Layout) -> Draft {
    let pitch = layout.target + 1;
    let mut draft = Draft::new(layout.buckets * pitch, 1, Block::Empty);
    draft.paint((0..layout.buckets).map(|bucket| Cell(bucket * pitch, 0)), Block::Grey);
    play_numbers(&mut draft, layout, 1, |start, length| Area::new(start, 0, length, 1));
    draft.play_bar(Area::new(0, 0, draft.width, 1));
    draft
}

/// Theorem 6.3. A comb makes the gaps, and a domino in the spare column clears both rows.
pub fn two_rows(layout: &Layout) -> Draft {
    let pitch = 4 * layout.target + 1;
    let span = layout.buckets * pitch + 1;
    let mut draft = Draft::new(span + 1, 2, Block::Empty);
    let teeth = (0..=layout.buckets).map(|tooth| Cell(tooth * pitch, 1));
    draft.play_own("comb", Area::new(0, 0, span, 1).cells().chain(teeth));
    play_numbers(&mut draft, layout, 4, |start, length| Area::new(start, 1, length, 1));
    draft.play_bar(Area::new(span, 0, 1, 2));
    draft
}

/// Theorem 6.2 on 3 columns, or on 2 without the right one. Bars slide off an open shaft, which
/// the last bar needs whole.
pub fn shafts(layout: &Layout, width: i32) -> Draft {
    let pitch = 3 * layout.target + 1;
    let mut draft = Draft::new(width, layout.buckets * pitch, Block::Empty);
    let cells = (0..draft.height).map(|y| shaft_cell(y, pitch));
    draft.paint(cells.filter(|cell| cell.0 < width), Block::Grey);
    play_numbers(&mut draft, layout, 3, |start, length| Area::new(0, start, 1, length));
    if width == 3 {
        (0..layout.buckets).for_each(|bucket| draft.play_bar(Area::new(2, bucket * pitch, 1, 1)));
    }
    draft.play_bar(Area::new(1, 0, 1, draft.height));
    draft
}

/// The one filled cell of row `y`: a bucket's floor on the left, or else the wall on the right.
fn shaft_cell(y: i32, pitch: i32) -> Cell {
    Cell(if y % pitch == 0 { 0 } else { 2 }, y)
}

/// The board of Theorem 6.2 by ordinary play. A flat J or L clears its own row and leaves one cell;
/// the top row has no room for that, and takes a single cell.
pub fn shaft_setup(buckets: i32, target: i32) -> Draft {
    let pitch = 3 * target + 1;
    let mut draft = Draft::new(3, buckets * pitch, Block::Empty);
    let roof = draft.height - 1;
    for y in 0..roof {
        let left = shaft_cell(y, pitch);
        let cells = Area::new(0, y, 3, 1).cells().chain([left + Cell(0, 1)]);
        draft.play(if left.0 == 0 { "J" } else { "L" }, cells);
    }
    draft.play_bar(Area::new(2, roof, 1, 1));
    draft
}

/// Plays a bar of `scale` cells for each unit of each number, along a line of gaps that each follow
/// one filled cell. `span` turns a start and a length on that line into cells.
fn play_numbers(draft: &mut Draft, layout: &Layout, scale: i32, span: impl Fn(i32, i32) -> Area) {
    let gap = scale * layout.target;
    let start = |bucket| 1 + bucket * (gap + 1);
    draft.name_buckets(layout.buckets, |bucket| span(start(bucket), gap));
    for (bucket, used, length) in layout.intervals(|number| scale * number) {
        draft.open_number();
        draft.play_bar(span(start(bucket) + used, length));
    }
}
