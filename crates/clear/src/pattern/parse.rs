use itertools::Itertools;
use minolab_input::counted;
use minolab_input::{Error, Line, lines};
use minolab_tetris::Piece;

use super::filter::Filter;
use super::set::{Set, piece_at};
use super::{Draw, Element, LONGEST_QUEUE, Pattern, Product};
use crate::Bag;

/// Filters and nested sets list their queues, and together may look at this many.
const MOST_LISTED: usize = 5_000_000;
/// A long filter takes longer over each queue, which counts again for each so many bytes.
const FILTER_BYTES_PER_LOOK: usize = 64;
const DEEPEST_GROUP: usize = 100;
const QUIZ: &str = "#Q=";

impl Pattern {
    /// Reads a pattern, or a file of them.
    pub fn parse(text: &str) -> Result<Pattern, Error> {
        pattern(text)
    }

    /// The text of [`Pattern::behind`], on one line, from a text that parses.
    pub(crate) fn text_behind(text: &str, first: Bag) -> String {
        let start = match first.len() {
            0 => String::new(),
            1 => format!("{first},"),
            _ => format!("[{first}]!,"),
        };
        let elements = |product: Line| match product.text.strip_prefix(QUIZ) {
            Some(quiz) => ["[", "]", "(", ")"]
                .iter()
                .fold(quiz.to_owned(), |quiz, bracket| quiz.replacen(bracket, "", 1)),
            None => product.text.to_owned(),
        };
        lines(text).flat_map(products).map(|product| start.clone() + &elements(product)).join(";")
    }
}

fn pattern(text: &str) -> Result<Pattern, Error> {
    let elements = Piece::ALL.map(|piece| Element::drawn(Bag::EMPTY.with(piece), 1)).into();
    let pattern =
        Pattern { elements, spelling: Vec::new(), starts: vec![0], length: 0, is_extended: false };
    let mut parser = Parser { pattern, looks: 0, pieces: 0 };
    lines(text).flat_map(products).try_for_each(|product| parser.line(product))?;
    match parser.pattern.length {
        0 => Err(Error::new("the pattern is empty; give one such as `*p7`")),
        _ => Ok(parser.pattern),
    }
}

/// The products of a line, without its comment and quotes.
fn products(line: Line) -> impl Iterator<Item = Line> {
    let unquoted =
        |text| str::trim_matches(text, |c: char| c == '\'' || c == '"' || c.is_whitespace());
    let text = unquoted(line.text);
    let comment = text.match_indices('#').find(|&(at, _)| !text[at..].starts_with(QUIZ));
    let code = &text[..comment.map_or(text.len(), |(at, _)| at)];
    code.split(';').map(move |part| line.part(unquoted(part))).filter(|part| !part.is_blank())
}

struct Parser {
    pattern: Pattern,
    /// What counts against [`MOST_LISTED`].
    looks: usize,
    /// The pieces of the present line so far.
    pieces: usize,
}

impl Parser {
    fn line(&mut self, line: Line) -> Result<(), Error> {
        self.pieces = 0;
        if let Some(quiz) = line.text.strip_prefix(QUIZ) {
            let parts = || {
                let (hold, rest) = quiz.trim_start().strip_prefix('[')?.split_once(']')?;
                let (current, next) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
                (hold.trim().len() <= 1 && current.trim().len() <= 1)
                    .then_some([hold, current, next])
            };
            let parts =
                parts().ok_or_else(|| line.error("write a quiz as `#Q=[hold](current)next`"))?;
            parts.into_iter().try_for_each(|part| self.product(line.part(part), 0))?;
        } else {
            self.product(line, 0)?;
        }
        match (self.pieces, self.pattern.length) {
            (0, _) => return Err(line.error("this pattern has no pieces")),
            (pieces, 0) => self.pattern.length = pieces,
            (pieces, first) if pieces != first => {
                return Err(line.error(format!(
                    "this has {}, but the first pattern has {first}",
                    counted(pieces, "piece")
                )));
            }
            _ => {}
        }
        self.pattern.starts.push(self.pattern.spelling.len());
        Ok(())
    }

    /// Reads a line, or a group that stands `depth` deep in one.
    fn product(&mut self, text: Line, depth: usize) -> Result<(), Error> {
        // A filter applies to the elements since the last comma.
        let (mut segment, mut rest) = (self.pattern.spelling.len(), text);
        while let Some(letter) = rest.text.chars().next() {
            let fault = |message: String| Err(rest.error_at(0..1, message));
            let mut used = letter.len_utf8();
            match letter {
                ',' => segment = self.pattern.spelling.len(),
                '*' | '[' => used = self.draw(rest)?,
                '(' if depth == DEEPEST_GROUP => {
                    return fault(format!("this nests past the limit of {DEEPEST_GROUP} deep"));
                }
                '(' => {
                    let group = enclosed(rest, ')')?;
                    self.product(group, depth + 1)?;
                    used = group.text.len() + 2;
                }
                '{' => {
                    let filter = enclosed(rest, '}')?;
                    self.filter(segment, filter)?;
                    used = filter.text.len() + 2;
                }
                'p' | 'P' | '!' => {
                    return fault(format!("`{letter}` must follow `*` or `]` with no gap"));
                }
                '<' => return fault("a file cannot stand inside a pattern; give it alone".into()),
                _ if letter.is_whitespace() => {}
                _ => {
                    self.pattern.spelling.push(piece_at(rest, 0, letter)? as u32);
                    self.pieces += 1;
                }
            }
            if self.pieces > LONGEST_QUEUE {
                return Err(text.error(format!(
                    "this is past the limit of {LONGEST_QUEUE} pieces in a queue"
                )));
            }
            rest = rest.part(&rest.text[used..]);
        }
        Ok(())
    }

    fn push(&mut self, element: Element) {
        self.pattern.spelling.push(self.pattern.elements.len() as u32);
        self.pattern.elements.push(element);
    }

    /// Reads a set and its count from the start of `text`, and returns the bytes used.
    fn draw(&mut self, text: Line) -> Result<usize, Error> {
        let (bags, end) = match text.text.starts_with('*') {
            true => (vec![Bag::FULL], 1),
            false => {
                let inner = enclosed(text, ']')?;
                (self.bags(inner)?, inner.text.len() + 2)
            }
        };
        let (size, after) = (bags[0].len(), &text.text[end..]);
        let (picks, used) = if after.starts_with('!') {
            (size, end + 1)
        } else if let Some(count) = after.strip_prefix(['p', 'P']) {
            let digits = &count[..count.bytes().take_while(u8::is_ascii_digit).count()];
            let used = end + 1 + digits.len();
            let wrong = || {
                let message = format!("`p` needs a count from 1 to {size}, the size of its set");
                text.error_at(end..used, message)
            };
            let picks = digits.parse().ok().filter(|picks| (1..=size).contains(picks));
            (picks.ok_or_else(wrong)?, used)
        } else {
            (1, end)
        };
        let element = match bags[..] {
            [bag] => Element::drawn(bag, picks),
            _ => self.union(bags, picks, text.part(&text.text[..used]))?,
        };
        self.push(element);
        self.pieces += picks;
        Ok(used)
    }

    /// The bags that a set stands for, which are all of one size.
    fn bags(&mut self, inner: Line) -> Result<Vec<Bag>, Error> {
        let left_out = inner.text.strip_prefix('^');
        let set = Set::parse(inner.part(left_out.unwrap_or(inner.text)))?;
        let mut bags = vec![set.letters];
        for choice in &set.choices {
            self.look(7 * bags.len(), inner)?;
            let more = bags.iter().flat_map(|bag| choice.kinds().map(|piece| bag.with(piece)));
            bags = more.sorted_unstable().dedup().collect();
        }
        if left_out.is_some() {
            let rests: Option<_> = bags.into_iter().map(|bag| Bag::FULL.minus(bag)).collect();
            bags = rests.ok_or_else(|| inner.error("a piece is left out twice"))?;
        }
        self.pattern.is_extended |= bags.len() > 1 || Bag::FULL.minus(bags[0]).is_none();
        if bags[0].is_empty() { Err(inner.error("this set is empty")) } else { Ok(bags) }
    }

    /// Every order of `picks` pieces from any one of the bags.
    fn union(&mut self, bags: Vec<Bag>, picks: usize, text: Line) -> Result<Element, Error> {
        let mut pieces = Vec::new();
        for &bag in &bags {
            let line = Product { elements: &[Element::drawn(bag, picks)], indices: &[0] };
            line.each_queue(picks, &mut |queue| {
                pieces.extend_from_slice(queue);
                self.looks += 1;
                self.looks <= MOST_LISTED
            });
            self.look(0, text)?;
        }
        let listed =
            Some(pieces.chunks(picks).sorted_unstable().dedup().flatten().copied().collect());
        Ok(Element { draws: vec![Draw { bags: bags.into(), picks }], length: picks, listed })
    }

    fn look(&mut self, queues: usize, text: Line) -> Result<(), Error> {
        self.looks += queues;
        match self.looks {
            ..=MOST_LISTED => Ok(()),
            _ => Err(text.error(format!("this expands past the limit of {MOST_LISTED} queues"))),
        }
    }

    /// Replaces the line's elements from `segment` on with their queues that pass a filter.
    fn filter(&mut self, segment: usize, text: Line) -> Result<(), Error> {
        let (filter, indices) = (Filter::parse(text)?, self.pattern.spelling.split_off(segment));
        if indices.is_empty() {
            return Err(text.error("a filter must follow the pieces that it tests, with no comma"));
        }
        let line = Product { elements: &self.pattern.elements, indices: &indices };
        let length = line.elements().map(|element| element.length).sum();
        // Counting comes first, since it is much quicker than testing.
        let is_small = line.each_queue(length, &mut |_| {
            self.looks += 1 + text.text.len() / FILTER_BYTES_PER_LOOK;
            self.looks <= MOST_LISTED
        });
        if !is_small {
            return self.look(0, text);
        }
        let mut pieces = Vec::new();
        line.each_queue(length, &mut |queue| {
            if filter.passes(queue) {
                pieces.extend(queue);
            }
            true
        });
        if pieces.is_empty() {
            return Err(text.error("no queue passes this filter"));
        }
        self.push(Element { draws: line.draws().cloned().collect(), length, listed: Some(pieces) });
        self.pattern.is_extended = true;
        Ok(())
    }
}

/// What stands between the first character of `text` and its own `close`.
fn enclosed(text: Line, close: char) -> Result<Line, Error> {
    let (open, mut depth, mut is_in_regex) = (&text.text[..1], 0, false);
    let closes = |letter: char| {
        is_in_regex ^= letter == '/';
        if !is_in_regex {
            depth += i32::from(open.starts_with(letter)) - i32::from(letter == close);
        }
        depth == 0
    };
    let never_closed = || text.error_at(0..1, format!("this `{open}` is never closed"));
    let end = text.text.find(closes).ok_or_else(never_closed)?;
    Ok(text.part(&text.text[1..end]))
}
