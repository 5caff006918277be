//! The numbers of 3-Partition, read and written.

use itertools::Itertools;

use crate::Error;
use crate::definition::Text;
use crate::options::{Literal, Reader};

/// Reads whole numbers between commas, semicolons, spaces, quotes or brackets. A line that opens
/// with `# ` is a comment.
pub fn read_numbers(text: &str) -> Result<Vec<u64>, Error> {
    Ok(minolab_theory::read_numbers(text)?)
}

pub(super) const NUMBERS: Reader<Vec<u64>> = Reader {
    value: "NUMBERS",
    in_python: "Give a list, a text or a file.",
    literal: Literal::ALWAYS,
    ..Reader::input("Numbers", |arg| arg.parse(read_numbers))
};

pub(super) const TRIPLES: Reader<Vec<[u64; 3]>> = Reader {
    value: "TRIPLES",
    in_shell: "Write them as `4,4,5;4,4,5`.",
    literal: Literal::ALWAYS,
    ..Reader::input("Triples", |arg| {
        if arg.typed().is_none() && arg.path().is_none() {
            return arg.plain();
        }
        match arg.parse(read_numbers)?.as_chunks() {
            (triples, []) => Ok(triples.to_vec()),
            _ => Err(arg.error("each part needs three numbers")),
        }
    })
};

pub(super) fn write_buckets(out: &mut Text, partition: &[[u64; 3]]) {
    const MOST_LISTED: usize = 40;
    for (bucket, triple) in (1..).zip(partition).take(MOST_LISTED) {
        let sum: u64 = triple.iter().sum();
        writeln!(out, "  bucket {bucket}: {} = {sum}", triple.iter().join(" + "));
    }
    if let more @ 1.. = partition.len().saturating_sub(MOST_LISTED) {
        writeln!(out, "  and {more} more, which --json lists");
    }
}
