//! `!`, `&&`, `||` and brackets over any kind of test.

use minolab_input::{Error, Line};
use regex_lite::{Regex, RegexBuilder};

const DEEPEST_NESTING: usize = 100;

/// What one language joins with the operators.
pub trait Test: Sized {
    /// Whether `A || B && C` is `A || (B && C)`. If not, operators apply from left to right.
    const AND_BINDS_TIGHTER: bool;

    /// `text` is a `/regex/`, or runs to the next operator.
    fn read(text: Line) -> Result<Self, Error>;

    /// Reads a test that is a prefix to an operand, if `text` starts with one. `operand` reads on
    /// from the text that it is given.
    fn read_prefixed<'a>(
        _text: Line<'a>,
        _operand: impl FnOnce(Line<'a>) -> Result<Logic<Self>, Error>,
    ) -> Option<Result<Self, Error>> {
        None
    }
}

#[derive(Clone, Debug)]
pub enum Logic<T> {
    Test(T),
    Not(Box<Logic<T>>),
    /// Applied from left to right, beginning with true.
    Chain(Vec<(Operator, Logic<T>)>),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    And,
    Or,
}

impl<T: Test> Logic<T> {
    pub fn parse(text: Line) -> Result<Self, Error> {
        let mut parser = Parser { rest: text };
        let logic = parser.chain(0)?;
        match parser.rest.trim() {
            rest if rest.is_blank() => Ok(logic),
            rest => Err(rest.error("expected `&&`, `||` or the end here")),
        }
    }

    pub fn holds(&self, passes: &dyn Fn(&T) -> bool) -> bool {
        match self {
            Logic::Test(test) => passes(test),
            Logic::Not(inner) => !inner.holds(passes),
            Logic::Chain(links) => links.iter().fold(true, |so_far, link| match link {
                (Operator::And, next) => so_far && next.holds(passes),
                (Operator::Or, next) => so_far || next.holds(passes),
            }),
        }
    }
}

/// The regular expression, if `text` is one between slashes.
pub fn read_regex(text: Line) -> Option<Result<Regex, Error>> {
    let inner = text.text.strip_prefix('/')?.strip_suffix('/')?;
    // Counted repeats could make a short expression as slow as a huge one.
    let most_bytes = 8192 + 128 * inner.len();
    Some(
        RegexBuilder::new(inner)
            .size_limit(most_bytes)
            .build()
            .map_err(|error| text.error(format!("this regular expression is wrong: {error}"))),
    )
}

struct Parser<'a> {
    rest: Line<'a>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.text.trim_start().strip_prefix(token);
        after.map(|after| self.rest = self.rest.part(after)).is_some()
    }

    fn chain<T: Test>(&mut self, depth: usize) -> Result<Logic<T>, Error> {
        let mut links = vec![(Operator::And, self.operand(depth)?)];
        loop {
            if self.eat("&&") {
                links.push((Operator::And, self.operand(depth)?));
            } else if self.eat("||") {
                let mut factors = vec![(Operator::And, self.operand(depth)?)];
                while T::AND_BINDS_TIGHTER && self.eat("&&") {
                    factors.push((Operator::And, self.operand(depth)?));
                }
                links.push((Operator::Or, Logic::Chain(factors)));
            } else {
                return Ok(Logic::Chain(links));
            }
        }
    }

    fn operand<T: Test>(&mut self, depth: usize) -> Result<Logic<T>, Error> {
        let start = self.rest.trim();
        if depth > DEEPEST_NESTING {
            Err(start.error(format!("this nests past the limit of {DEEPEST_NESTING} deep")))
        } else if self.eat("!") {
            Ok(Logic::Not(Box::new(self.operand(depth + 1)?)))
        } else if self.eat("(") {
            let inner = self.chain(depth + 1)?;
            if self.eat(")") {
                Ok(inner)
            } else {
                Err(start.error_at(0..1, "this `(` is never closed"))
            }
        } else if let Some(test) = T::read_prefixed(start, |rest| {
            self.rest = rest;
            self.operand(depth + 1)
        }) {
            test.map(Logic::Test)
        } else {
            let is_regex = start.text.starts_with('/');
            let after_regex = || start.text.match_indices('/').nth(1).map_or(0, |(at, _)| at);
            let from = if is_regex { after_regex() } else { 0 };
            let end =
                start.text[from..].find(['&', '|', ')']).map_or(start.text.len(), |at| from + at);
            self.rest = start.part(&start.text[end..]);
            Ok(Logic::Test(T::read(start.part(&start.text[..end]).trim())?))
        }
    }
}
