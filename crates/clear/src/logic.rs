//! `!`, `&&`, `||` and brackets over any kind of test.

use minolab_input::{Error, Line};
use regex_lite::{Regex, RegexBuilder};

const DEEPEST_NESTING: usize = 100;

#[derive(Clone, Debug)]
pub enum Logic<Test> {
    Test(Test),
    Not(Box<Logic<Test>>),
    All(Vec<Logic<Test>>),
    Any(Vec<Logic<Test>>),
}

impl<Test> Logic<Test> {
    /// `read_test` gets the text of each test, which is a `/regex/` or runs to the next operator.
    pub fn parse(
        text: Line,
        read_test: impl Fn(Line) -> Result<Test, Error>,
    ) -> Result<Self, Error> {
        let mut parser = Parser { rest: text, read_test: &read_test };
        let logic = parser.any(0)?;
        match parser.rest.trim() {
            rest if rest.is_blank() => Ok(logic),
            rest => Err(rest.error("expected `&&`, `||` or the end here")),
        }
    }

    pub fn holds(&self, passes: &impl Fn(&Test) -> bool) -> bool {
        match self {
            Logic::Test(test) => passes(test),
            Logic::Not(inner) => !inner.holds(passes),
            Logic::All(parts) => parts.iter().all(|part| part.holds(passes)),
            Logic::Any(parts) => parts.iter().any(|part| part.holds(passes)),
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

struct Parser<'a, Test> {
    rest: Line<'a>,
    read_test: &'a dyn Fn(Line) -> Result<Test, Error>,
}

impl<Test> Parser<'_, Test> {
    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.text.trim_start().strip_prefix(token);
        after.map(|after| self.rest = self.rest.part(after)).is_some()
    }

    fn any(&mut self, depth: usize) -> Result<Logic<Test>, Error> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat("||") {
            let mut factors = Vec::new();
            while factors.is_empty() || self.eat("&&") {
                factors.push(self.single(depth)?);
            }
            parts.push(Logic::All(factors));
        }
        Ok(Logic::Any(parts))
    }

    fn single(&mut self, depth: usize) -> Result<Logic<Test>, Error> {
        let start = self.rest.trim();
        if depth > DEEPEST_NESTING {
            Err(start.error(format!("this nests past the limit of {DEEPEST_NESTING} deep")))
        } else if self.eat("!") {
            Ok(Logic::Not(Box::new(self.single(depth + 1)?)))
        } else if self.eat("(") {
            let inner = self.any(depth + 1)?;
            if self.eat(")") {
                Ok(inner)
            } else {
                Err(start.error_at(0..1, "this `(` is never closed"))
            }
        } else {
            let after_regex = start.text.match_indices('/').nth(1).map_or(0, |(at, _)| at);
            let is_regex = start.text.trim_start_matches('^').starts_with('/');
            let from = if is_regex { after_regex } else { 0 };
            let end =
                start.text[from..].find(['&', '|', ')']).map_or(start.text.len(), |at| from + at);
            self.rest = start.part(&start.text[end..]);
            Ok(Logic::Test((self.read_test)(start.part(&start.text[..end]).trim())?))
        }
    }
}
