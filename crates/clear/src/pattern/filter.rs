//! The tests between `{` and `}`.

use std::cmp::Ordering;

use itertools::iproduct;
use minolab_input::{Error, Line};
use minolab_tetris::Piece;
use regex_lite::Regex;

use super::parse::read_pieces;
use crate::logic::{Logic, read_regex};

pub struct Filter(Logic<Test>);

enum Test {
    /// `LJ<S`: each on the left is there, and comes before the first of each on the right.
    Before(Vec<Piece>, Vec<Piece>),
    /// `T=1`: each piece's count compares with the number in one of these ways.
    Count(Vec<Piece>, &'static [Ordering], usize),
    Matches(Regex),
}

impl Filter {
    pub fn parse(text: Line) -> Result<Filter, Error> {
        Logic::parse(text, read_test).map(Filter)
    }

    pub fn passes(&self, queue: &[Piece]) -> bool {
        let first =
            |piece: &Piece| queue.iter().position(|other| other == piece).unwrap_or(usize::MAX);
        let count = |piece: &Piece| queue.iter().filter(|&other| other == piece).count();
        self.0.holds(&|test| match test {
            Test::Before(early, late) => iproduct!(early, late).all(|(a, b)| first(a) < first(b)),
            Test::Count(pieces, ways, number) => {
                pieces.iter().all(|p| ways.contains(&count(p).cmp(number)))
            }
            Test::Matches(regex) => {
                regex.is_match(&String::from_iter(queue.iter().map(|piece| piece.letter())))
            }
        })
    }
}

fn read_test(text: Line) -> Result<Test, Error> {
    use Ordering::{Equal, Greater, Less};
    const SIGNS: [(&str, &[Ordering]); 6] = [
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("!=", &[Less, Greater]),
        ("<", &[Less]),
        (">", &[Greater]),
        ("=", &[Equal]),
    ];
    if let Some(regex) = read_regex(text) {
        return regex.map(Test::Matches);
    }
    let wrong = || text.error("write a test such as `L<S`, `T=1` or `/^TI/`");
    let split = |&(sign, ways)| Some((text.text.split_once(sign)?, sign, ways));
    let ((left, right), sign, ways): (_, &str, _) =
        SIGNS.iter().find_map(split).ok_or_else(wrong)?;
    let pieces = read_pieces(text.part(left))?;
    match (right.trim().parse(), sign) {
        (Ok(number), _) => Ok(Test::Count(pieces, ways, number)),
        (_, "<") => Ok(Test::Before(pieces, read_pieces(text.part(right))?)),
        (_, ">") => Ok(Test::Before(read_pieces(text.part(right))?, pieces)),
        _ => Err(wrong()),
    }
}
