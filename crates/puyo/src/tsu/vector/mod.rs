//! The real game on bit planes, with a 16-bit lane for each column.
//!
//! The layout, and finding groups with no flood fill, are from the puyoai project. Here the
//! neighbours' colours are compared on the planes themselves, so all colours take one pass, and
//! all columns fall together.
//!
//! Everything that takes a [`Simd`] token is inlined, since only then does it get the instructions
//! of its caller's [`vectorised!`].

mod field;
mod lanes;
mod links;
mod moves;

use fearless_simd::Simd;
use minolab_search::{VectorPath, vectorised};

pub use field::{Chain, Field, Planes, Popped};
pub use lanes::Cells;
pub use links::{Contacts, Links};
pub use moves::Moves;

/// Runs a field's chain `times` over, each time afresh, to measure the engine.
pub fn resolve_repeatedly(path: VectorPath, planes: &Planes, times: u64) -> Chain {
    #[inline(always)]
    fn kernel<S: Simd>(simd: S, planes: &Planes, times: u64) -> Chain {
        let mut chain = Chain::default();
        for _ in 0..times {
            chain = std::hint::black_box(Field::load(simd, std::hint::black_box(planes)).resolve());
        }
        chain
    }
    vectorised!(path, simd => kernel(simd, planes, times))
}
