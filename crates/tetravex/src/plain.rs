//! The rules, cell by cell. Every tiling passes [`check`] before it is reported, and the solvers
//! are tested against [`count`]. Nothing here is shared with them.

use minolab_search::Check;

use crate::puzzle::describe;
use crate::shape::{side_name, sides_of};
use crate::{Puzzle, Shape};

/// Two sides that touch: the far side of one cell and the near side of the next.
struct Contact {
    cells: (usize, usize),
    sides: (usize, usize),
}

fn contacts(shape: &Shape) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for cell in 0..shape.cells() {
        let mut stride = 1;
        for (axis, &extent) in shape.extents().iter().enumerate() {
            let (near, far) = sides_of(axis);
            if cell / stride % extent + 1 < extent {
                contacts.push(Contact { cells: (cell, cell + stride), sides: (far, near) });
            } else if shape.is_torus() {
                let first = cell - (extent - 1) * stride;
                contacts.push(Contact { cells: (cell, first), sides: (far, near) });
            }
            stride *= extent;
        }
    }
    contacts
}

/// Checks rows of tile indices, and names the first fault.
pub fn check(puzzle: &Puzzle, rows: &[Vec<usize>]) -> Result<(), String> {
    let (shape, tiles) = (puzzle.shape(), puzzle.tiles());
    let (width, height) = (shape.width(), shape.cells() / shape.width());
    if rows.len() != height {
        return Err(format!("the grid has {} rows, but a {shape} has {height}", rows.len()));
    }
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        return Err(format!(
            "row {} of the grid has {} tiles, not {width}",
            row + 1,
            rows[row].len()
        ));
    }
    let tiling = rows.concat();
    let mut used = vec![false; tiles.len()];
    for (cell, &tile) in tiling.iter().enumerate() {
        let fault = match used.get(tile) {
            None => "there is no such tile",
            Some(true) => "it is already used",
            Some(false) => {
                used[tile] = true;
                continue;
            }
        };
        return Err(format!("cell {:?} holds tile {tile}, but {fault}", shape.position(cell)));
    }
    let placed = |cell| format!("{} on {:?}", describe(tiles, tiling[cell]), shape.position(cell));
    for (&cell, &pinned) in puzzle.pinned_cells() {
        if tiles[tiling[cell]] != tiles[pinned] {
            return Err(format!(
                "{} lies where {} is pinned",
                placed(cell),
                describe(tiles, pinned)
            ));
        }
    }
    for Contact { cells, sides } in contacts(shape) {
        if tiles[tiling[cells.0]][sides.0] != tiles[tiling[cells.1]][sides.1] {
            let (side, first, second) = (side_name(sides.0), placed(cells.0), placed(cells.1));
            return Err(format!("the {side} side of {first} does not match {second}"));
        }
    }
    Ok(())
}

/// A tiling is a tile for each cell.
impl Check<Vec<usize>> for &Puzzle {
    type Passed = Vec<usize>;
    type Fault = String;

    fn check(self, tiling: Vec<usize>) -> Result<Vec<usize>, String> {
        check(self, &self.shape().rows(&tiling)).map(|()| tiling)
    }
}

/// The cell and the side of each label that does not match its neighbour, on a board that may have
/// empty cells. `placed` has an entry for each cell, and names only tiles of the puzzle.
pub fn clashes(puzzle: &Puzzle, placed: &[Option<usize>]) -> Vec<[usize; 2]> {
    let label = |cell: usize, side: usize| placed[cell].map(|tile| &puzzle.tiles()[tile][side]);
    let differ = |Contact { cells, sides }: &Contact| {
        label(cells.0, sides.0).zip(label(cells.1, sides.1)).is_some_and(|(a, b)| a != b)
    };
    let clashing = contacts(puzzle.shape()).into_iter().filter(differ);
    clashing.flat_map(|Contact { cells, sides }| [[cells.0, sides.0], [cells.1, sides.1]]).collect()
}

/// Counts solutions by trying every unused tile on each cell in turn. For small puzzles only.
pub fn count(puzzle: &Puzzle) -> u64 {
    count_from(puzzle, &contacts(puzzle.shape()), &mut Vec::new())
}

fn count_from(puzzle: &Puzzle, contacts: &[Contact], tiling: &mut Vec<usize>) -> u64 {
    let (tiles, cell) = (puzzle.tiles(), tiling.len());
    if cell == tiles.len() {
        return 1;
    }
    let mut tried = Vec::new();
    let mut solutions = 0;
    for (index, tile) in tiles.iter().enumerate() {
        if tiling.contains(&index) || tried.contains(&tile) {
            continue;
        }
        tried.push(tile);
        tiling.push(index);
        let obeys_pin = puzzle.pinned_cells().get(&cell).is_none_or(|&pin| tiles[pin] == *tile);
        let fits = contacts.iter().all(|Contact { cells, sides }| {
            cells.0.max(cells.1) != cell
                || tiles[tiling[cells.0]][sides.0] == tiles[tiling[cells.1]][sides.1]
        });
        if obeys_pin && fits {
            solutions += count_from(puzzle, contacts, tiling);
        }
        tiling.pop();
    }
    solutions
}
