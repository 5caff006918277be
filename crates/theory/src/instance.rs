//! Instances of 3-Partition.

use minolab_input::{Error, Line, lines};

/// The most pieces in a reduction. Each number of an instance takes at least one.
pub(crate) const MOST_PIECES: usize = 2_000_000;

/// Boards grow with the numbers themselves, so none this large could be built.
const LARGEST_NUMBER: u64 = 1 << 32;

/// Numbers to be split into triples of equal sum, each strictly between a quarter and a half of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    numbers: Vec<u64>,
    target: u64,
    shift: u64,
}

impl Instance {
    /// Checks the numbers, and adds to each the least amount that brings all into range. The same
    /// triples work afterwards, and every group that has the target sum is a triple.
    pub fn new(given: &[u64]) -> Result<Instance, Error> {
        let (count, triples) = (given.len(), given.len() as u64 / 3);
        if count == 0 || !count.is_multiple_of(3) {
            return Err(Error::new(format!(
                "the count of numbers is {count}, but 3-Partition needs a positive multiple of 3"
            )));
        }
        let (least, most) = given.iter().fold((u64::MAX, 0), |(l, m), &a| (l.min(a), m.max(a)));
        if most > LARGEST_NUMBER {
            return Err(Error::new(too_large(most)));
        }
        let sum: u64 = given.iter().sum();
        if !sum.is_multiple_of(triples) {
            return Err(Error::new(format!(
                "the sum {sum} is not a multiple of {triples}, the number of triples"
            )));
        }
        let target = sum / triples;
        let shift =
            (target + 1).saturating_sub(4 * least).max((2 * most + 1).saturating_sub(target));
        let numbers = given.iter().map(|number| number + shift).collect();
        Ok(Instance { numbers, target: target + 3 * shift, shift })
    }

    /// The numbers, after the shift.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// The paper's T: the sum of each triple, after the shift.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The paper's s.
    pub fn triples(&self) -> usize {
        self.numbers.len() / 3
    }

    /// What was added to each number.
    pub fn shift(&self) -> u64 {
        self.shift
    }
}

fn too_large(number: impl std::fmt::Display) -> String {
    format!("{number} is past the limit of {LARGEST_NUMBER}; the board grows with the numbers")
}

/// Reads whole numbers between commas, semicolons, spaces, quotes or brackets. A line that opens
/// with `# ` is a comment.
pub fn read_numbers(text: &str) -> Result<Vec<u64>, Error> {
    let mut numbers = Vec::new();
    for line in lines(text).filter(|line| !line.text.trim_start().starts_with("# ")) {
        let words = line.text.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            if numbers.len() == MOST_PIECES {
                let cause = format!("each number takes a piece, and the limit is {MOST_PIECES}");
                return Err(line.part(word).error(cause));
            }
            numbers.push(read_number(line.part(word))?);
        }
    }
    Ok(numbers)
}

fn read_number(word: Line) -> Result<u64, Error> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    word.text.parse().map_err(|_| {
        word.error(match word.text.strip_prefix('-') {
            Some(rest) if is_digits(rest) => "this number is negative, and none may be".to_owned(),
            _ if is_digits(word.text) => too_large("this number"),
            _ => "this is not a whole number".to_owned(),
        })
    })
}
