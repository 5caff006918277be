use minolab_search::heap_bytes;
use smallvec::SmallVec;

use crate::engine::{Column, stack_of};

/// A board in as few bits as its stack needs. Equal boards of one width pack equally.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Packed(SmallVec<[u64; 2]>);

/// The stack's height comes first, in this many bits.
const HEADER_BITS: usize = 28;

impl Packed {
    pub fn new<C: Column>(columns: &[C]) -> Packed {
        let stack = stack_of(columns);
        let mut words = SmallVec::from_elem(0, (HEADER_BITS + stack * columns.len()).div_ceil(64));
        words[0] = stack as u64;
        for (x, column) in columns.iter().enumerate() {
            for index in 0..stack.div_ceil(64) {
                let at = HEADER_BITS + x * stack + 64 * index;
                let bits = u128::from(column.word(index)) << (at % 64);
                words[at / 64] |= bits as u64;
                if bits >> 64 != 0 {
                    words[at / 64 + 1] |= (bits >> 64) as u64;
                }
            }
        }
        Packed(words)
    }

    /// Appends the board's columns.
    pub fn unpack<C: Column>(&self, width: usize, columns: &mut Vec<C>) {
        let stack = (self.0[0] & u64::ones(HEADER_BITS)) as usize;
        let word = |x: usize, index: usize| {
            let at = HEADER_BITS + x * stack + 64 * index;
            let next = self.0.get(at / 64 + 1).copied().unwrap_or(0);
            let pair = u128::from(next) << 64 | u128::from(self.0[at / 64]);
            (pair >> (at % 64)) as u64 & u64::ones((stack - 64 * index).min(64))
        };
        columns.extend(
            (0..width).map(|x| C::from_words((0..stack.div_ceil(64)).map(|index| word(x, index)))),
        );
    }

    /// Bytes held outside the value itself, with the allocator's own.
    pub fn heap_bytes(&self) -> usize {
        if self.0.spilled() { heap_bytes(&self.0) } else { 0 }
    }
}
