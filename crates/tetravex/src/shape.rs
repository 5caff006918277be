use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use minolab_input::Error;

pub(crate) const TOP: usize = 0;
pub(crate) const RIGHT: usize = 1;
pub(crate) const BOTTOM: usize = 2;
pub(crate) const LEFT: usize = 3;

const MOST_AXES: usize = 8;
/// Of all tiles together, which allows 512x512. Setting a puzzle up takes time in proportion.
pub(crate) const MOST_SIDES: usize = 1 << 20;

/// A board: its extent along each axis, and whether opposite borders touch.
///
/// Axis 0 runs rightwards, axis 1 down and axis 2 back. A tile lists its sides as top, right,
/// bottom and left, and then the near and the far side of each further axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    extents: Vec<usize>,
    torus: bool,
}

/// The extents of a size that is written as `5x4` or `3x3x3`.
pub fn read_extents<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(['x', 'X', '×']).map(|extent| extent.trim().parse().ok()).collect()
}

/// The near and the far side of an axis.
pub(crate) fn sides_of(axis: usize) -> (usize, usize) {
    match axis {
        0 => (LEFT, RIGHT),
        1 => (TOP, BOTTOM),
        _ => (2 * axis, 2 * axis + 1),
    }
}

pub(crate) fn axis_of(side: usize) -> usize {
    if side <= LEFT { 1 - side % 2 } else { side / 2 }
}

pub(crate) fn is_near(side: usize) -> bool {
    sides_of(axis_of(side)).0 == side
}

pub(crate) fn opposite(side: usize) -> usize {
    if side <= LEFT { side ^ 2 } else { side ^ 1 }
}

pub(crate) fn side_name(side: usize) -> String {
    let named = ["top", "right", "bottom", "left", "front", "back"].get(side);
    let end = if is_near(side) { "near" } else { "far" };
    named.map_or_else(|| format!("axis-{} {end}", axis_of(side) + 1), ToString::to_string)
}

impl Shape {
    pub fn new(extents: &[usize], torus: bool) -> Result<Shape, Error> {
        if !(2..=MOST_AXES).contains(&extents.len()) {
            let axes = extents.len();
            return Err(Error::new(format!("a board has 2 to {MOST_AXES} dimensions, not {axes}")));
        }
        let most_cells = MOST_SIDES / (2 * extents.len());
        let size = extents.iter().join("x");
        match extents.iter().try_fold(1usize, |cells, &extent| cells.checked_mul(extent)) {
            Some(0) => Err(Error::new(format!("a {size} board has no cells"))),
            Some(cells) if cells <= most_cells => Ok(Shape { extents: extents.to_vec(), torus }),
            _ => Err(Error::new(format!("a {size} board is past the limit of {most_cells} cells"))),
        }
    }

    pub fn extents(&self) -> &[usize] {
        &self.extents
    }

    pub fn is_torus(&self) -> bool {
        self.torus
    }

    pub fn width(&self) -> usize {
        self.extents[0]
    }

    pub fn height(&self) -> usize {
        self.extents[1]
    }

    pub fn cells(&self) -> usize {
        self.extents.iter().product()
    }

    pub(crate) fn axes(&self) -> usize {
        self.extents.len()
    }

    pub(crate) fn sides(&self) -> usize {
        2 * self.axes()
    }

    /// The cells on one border across `axis`. A torus has no border.
    pub(crate) fn border_cells(&self, axis: usize) -> usize {
        if self.torus { 0 } else { self.cells() / self.extents[axis] }
    }

    /// The pairs of sides that touch along `axis`.
    pub(crate) fn inner_edges(&self, axis: usize) -> usize {
        self.cells() - self.border_cells(axis)
    }

    /// The pairs of sides that touch.
    pub fn edges(&self) -> usize {
        (0..self.axes()).map(|axis| self.inner_edges(axis)).sum()
    }

    fn stride(&self, axis: usize) -> usize {
        self.extents[..axis].iter().product()
    }

    pub(crate) fn coordinate(&self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.extents[axis]
    }

    pub(crate) fn neighbour(&self, cell: usize, side: usize) -> Option<usize> {
        let axis = axis_of(side);
        let (at, extent) = (self.coordinate(cell, axis), self.extents[axis]);
        let to = if is_near(side) { at + extent - 1 } else { at + 1 } % extent;
        let wraps = if is_near(side) { at == 0 } else { to == 0 };
        (self.torus || !wraps).then(|| cell - at * self.stride(axis) + to * self.stride(axis))
    }

    /// A cell as users write it: `[x, y]` from the bottom left, then any further axes.
    pub fn position(&self, cell: usize) -> Vec<usize> {
        (0..self.axes()).map(|axis| self.upright(axis, self.coordinate(cell, axis))).collect()
    }

    /// The cell at a [`Shape::position`], if that is on the board.
    pub(crate) fn cell_at(&self, position: &[usize]) -> Option<usize> {
        let inside = position.len() == self.axes()
            && position.iter().zip(&self.extents).all(|(at, extent)| at < extent);
        let offset = |(axis, &at)| self.upright(axis, at) * self.stride(axis);
        inside.then(|| position.iter().enumerate().map(offset).sum())
    }

    fn upright(&self, axis: usize, at: usize) -> usize {
        if axis == 1 { self.height() - 1 - at } else { at }
    }

    /// Something for each cell, cut into rows: top first, one layer after another.
    pub fn rows<T: Clone>(&self, cells: &[T]) -> Vec<Vec<T>> {
        cells.chunks(self.width()).map(<[T]>::to_vec).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.torus { "torus" } else { "board" };
        write!(f, "{} {kind}", self.extents.iter().join("x"))
    }
}
