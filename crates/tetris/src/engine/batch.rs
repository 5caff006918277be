//! Runs the flood fill on as many boards at once as a vector holds.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use minolab_search::{VectorPath, vectorised};

use super::flood::{Flood, Lanes};
use super::rows::USUAL_WIDTH;
use super::{Mover, Rows};
use crate::{Cell, Orientation, Position};

/// A position in which a piece can lock, on one of a batch of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchPosition {
    /// The board's index in the batch.
    pub board: u32,
    pub at: Position,
}

/// Where the placements go.
pub enum Sink<'a> {
    Count(&'a mut u64),
    List(&'a mut Vec<BatchPosition>),
}

/// Floods every board, with the narrowest lanes that hold its stack.
pub fn flood_all(path: VectorPath, mover: &Mover, boards: &[u64], mut sink: Sink) {
    vectorised!(path, simd => flood_on(simd, mover, boards, &mut sink));
}

/// With 256-bit registers, two at a time halve the loops' overhead.
#[inline(always)]
fn flood_on<S: Simd>(simd: S, mover: &Mover, boards: &[u64], sink: &mut Sink) {
    if const { S::u16s::LEN == 16 } {
        flood_in_batches::<S, u16x32<S>>(simd, mover, boards, sink);
    } else {
        flood_in_batches::<S, S::u16s>(simd, mover, boards, sink);
    }
}

/// Boards that need kicks are deferred to a second pass, so that they fill vectors of their own.
#[inline(always)]
fn flood_in_batches<S: Simd, V: SimdInt<S, Element = u16>>(
    simd: S,
    mover: &Mover,
    boards: &[u64],
    sink: &mut Sink,
) {
    let mut floods = (Flood::new(), Flood::new(), Flood::new());
    let mut job = Job { simd, mover, boards, sink, deferred: Vec::new(), may_defer: false };
    let mut numbers: Vec<u32> = (0..(boards.len() / mover.width) as u32).collect();
    job.may_defer = numbers.len() > V::LEN;
    while !numbers.is_empty() {
        for batch in numbers.chunks(V::LEN) {
            if job.run::<V>(&mut floods.0, batch) {
                continue;
            }
            for half in batch.chunks(S::u32s::LEN) {
                if job.run::<S::u32s>(&mut floods.1, half) {
                    continue;
                }
                for quarter in half.chunks(S::u64s::LEN) {
                    assert!(job.run::<S::u64s>(&mut floods.2, quarter), "the stack outgrew a word");
                }
            }
        }
        (numbers, job.may_defer) = (std::mem::take(&mut job.deferred), false);
    }
}

struct Job<'a, 'b, S> {
    simd: S,
    mover: &'a Mover,
    boards: &'a [u64],
    sink: &'a mut Sink<'b>,
    deferred: Vec<u32>,
    may_defer: bool,
}

impl<S: Simd> Job<'_, '_, S> {
    /// Gives each board a lane, and returns the rows that any of them uses.
    #[inline(always)]
    fn load<V: SimdInt<S, Element: Lane>>(
        &self,
        columns: &mut [Vector<S, V>],
        numbers: &[u32],
    ) -> u64 {
        let (width, mut rows) = (columns.len(), 0);
        for (lane, &number) in (0..V::LEN).zip(numbers) {
            for (column, &bits) in
                columns.iter_mut().zip(&self.boards[number as usize * width..][..width])
            {
                column.0[lane] = V::Element::narrow(bits);
                rows |= bits;
            }
        }
        rows
    }

    /// Floods one vector of boards, unless their stacks are too high for its lanes.
    #[inline(always)]
    fn run<V: SimdInt<S, Element: Lane>>(
        &mut self,
        flood: &mut Flood<Vector<S, V>>,
        numbers: &[u32],
    ) -> bool {
        let (mover, nothing) = (self.mover, V::splat(self.simd, V::Element::narrow(0)));
        flood.columns.resize(mover.width, Vector::new(nothing));
        let rows = match mover.width {
            // The same code, but with a known width its loop unrolls.
            USUAL_WIDTH => self.load(&mut flood.columns[..USUAL_WIDTH], numbers),
            _ => self.load(&mut flood.columns, numbers),
        };
        if mover.rows_needed(rows.length()) > 8 * size_of::<V::Element>() {
            return false;
        }
        let mut settled = u64::MAX.unbounded_shr(u64::BITS - numbers.len() as u32);
        let used = self.lanes::<V>(settled);
        for column in &mut flood.columns {
            column.0 = column.0.reverse_bits() & used;
        }
        let missed = flood.begin(mover, &Vector::new(!nothing), &|| true);
        if self.may_defer {
            let unsettled = settled & !missed.0.simd_eq(nothing).to_bitmask();
            self.deferred.extend(unsettled.bits().map(|lane| numbers[lane]));
            settled ^= unsettled;
        } else if !missed.is_zero() {
            flood.finish(mover, &Vector::new(!nothing), &|| true);
        }
        self.emit(flood, numbers, self.lanes(settled));
        true
    }

    /// All ones in each lane that has its bit set.
    #[inline(always)]
    fn lanes<V: SimdInt<S, Element: Lane>>(&self, bits: u64) -> V {
        let nothing = V::splat(self.simd, V::Element::narrow(0));
        V::Mask::from_bitmask(self.simd, bits).select(!nothing, nothing)
    }

    /// Hands on the placements in the lanes that are set in `settled`.
    #[inline(always)]
    fn emit<V: SimdInt<S, Element: Lane>>(
        &mut self,
        flood: &Flood<Vector<S, V>>,
        numbers: &[u32],
        settled: V,
    ) {
        /// The lanes' counts are added up after this many columns, before they can overflow.
        const COLUMNS_PER_SUM: usize = 128;
        let (mut sums, mut summed) = (settled & !settled, 0);
        for (state, orientation) in self.mover.states.iter().zip(Orientation::ALL) {
            let span = if state.canonical == orientation as usize { state.span } else { 0 };
            for x in 0..span {
                let resting = flood.resting(self.mover, state.canonical, x).0 & settled;
                match self.sink {
                    Sink::Count(count) => {
                        (sums, summed) = (sums + resting.count_ones(), summed + 1);
                        if summed % COLUMNS_PER_SUM == 0 {
                            **count += std::mem::replace(&mut sums, settled & !settled)
                                .reduce_sum()
                                .into();
                        }
                    }
                    Sink::List(list) => {
                        for (&board, &rows) in numbers.iter().zip(resting.reverse_bits().as_slice())
                        {
                            let corners = Rows::bits(rows.into()).map(|y| Cell(x as i32, y as i32));
                            list.extend(corners.map(|corner| BatchPosition {
                                board,
                                at: Position { orientation, corner },
                            }));
                        }
                    }
                }
            }
        }
        if let Sink::Count(count) = self.sink {
            **count += sums.reduce_sum().into();
        }
    }
}

/// An integer that holds a column.
trait Lane: Copy + Into<u64> {
    fn narrow(column: u64) -> Self;
}

macro_rules! lanes {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            #[inline(always)]
            fn narrow(column: u64) -> Self {
                column as Self
            }
        }
    )*};
}
lanes!(u16, u32, u64);

#[derive(Clone, Copy)]
struct Vector<S, V>(V, PhantomData<S>);

impl<S, V> Vector<S, V> {
    #[inline(always)]
    fn new(vector: V) -> Self {
        Vector(vector, PhantomData)
    }
}

impl<S: Simd, V: SimdInt<S>> Lanes for Vector<S, V> {
    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Vector::new(self.0 & other.0)
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        Vector::new(self.0 | other.0)
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        Vector::new(self.0 & !other.0)
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Vector::new(self.0 + other.0)
    }

    #[inline(always)]
    fn shl(&self, bits: usize) -> Self {
        Vector::new(self.0 << bits as u32)
    }

    #[inline(always)]
    fn shr(&self, bits: usize) -> Self {
        Vector::new(self.0 >> bits as u32)
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.0.simd_eq(self.without(self).0).all_true()
    }
}
