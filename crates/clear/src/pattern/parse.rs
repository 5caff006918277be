use itertools::Itertools;
use minolab_input::{Error, Line, lines};
use minolab_tetris::Piece;
use minolab_tetris::fumen::Quiz;

use super::filter::Filter;
use super::{Element, Pattern, expand};
use crate::Bag;

const LONGEST_QUEUE: usize = 100;
/// Filters list their queues, and together may look at this many.
const MOST_FILTERED: usize = 5_000_000;
/// A long filter takes longer over each queue, which counts again for each so many bytes.
const FILTER_BYTES_PER_LOOK: usize = 64;

pub fn pattern(text: &str) -> Result<Pattern, Error> {
    let mut parser = Parser { is_extended: false, filtered: 0, draws: Vec::new() };
    let (mut products, mut length) = (Vec::new(), None);
    for line in lines(text).map(Line::trim) {
        for product in line_parts(line) {
            parser.draws.push(Vec::new());
            let elements = parser.product(product)?;
            let pieces = length_of(&elements);
            let first = *length.get_or_insert(pieces);
            if pieces == 0 {
                return Err(product.error("this pattern has no pieces"));
            } else if pieces != first {
                return Err(product.error(format!(
                    "this has {pieces} pieces, but the first pattern has {first}"
                )));
            }
            products.push(elements);
        }
    }
    let length =
        length.ok_or_else(|| Error::new("the pattern is empty; give one such as `*p7`"))?;
    Ok(Pattern { lines: products, draws: parser.draws, length, is_extended: parser.is_extended })
}

/// The products of a line, without its comment and quotes.
fn line_parts(line: Line) -> Vec<Line> {
    let unquoted =
        |text| str::trim_matches(text, |c: char| c == '\'' || c == '"' || c.is_whitespace());
    let text = unquoted(line.text);
    let code = if text.starts_with("#Q=") { text } else { text.split('#').next().unwrap_or(text) };
    code.split(';').map(|part| line.part(unquoted(part))).filter(|part| !part.is_blank()).collect()
}

fn length_of(elements: &[Element]) -> usize {
    elements.iter().map(Element::length).sum()
}

struct Parser {
    is_extended: bool,
    filtered: usize,
    draws: Vec<Vec<(Bag, usize)>>,
}

impl Parser {
    fn product(&mut self, line: Line) -> Result<Vec<Element>, Error> {
        let too_long =
            || line.error(format!("this is past the limit of {LONGEST_QUEUE} pieces in a queue"));
        if line.text.starts_with('#') {
            let quiz = Quiz::parse(line.text)
                .ok_or_else(|| line.error("write a quiz as `#Q=[hold](current)next`"))?;
            let elements = quiz.queue().into_iter().map(|piece| self.single(piece)).collect_vec();
            return if elements.len() > LONGEST_QUEUE { Err(too_long()) } else { Ok(elements) };
        }
        // A filter applies to the elements since the last comma.
        let (mut elements, mut segment, mut rest) = (Vec::new(), 0, line);
        while let Some(letter) = rest.text.chars().next() {
            let mut used = letter.len_utf8();
            match letter {
                ',' => segment = elements.len(),
                '*' | '[' => {
                    let (element, length) = self.draw(rest)?;
                    elements.push(element);
                    used = length;
                }
                '{' => {
                    let filter = enclosed(rest, '}')?;
                    let listed = self.filter(&elements.split_off(segment), filter)?;
                    elements.push(listed);
                    used = filter.text.len() + 2;
                }
                'p' | 'P' | '!' => {
                    return Err(rest
                        .error_at(0..1, format!("`{letter}` must follow `*` or `]` with no gap")));
                }
                _ if letter.is_whitespace() => {}
                _ => elements.push(self.single(piece_at(rest, 0, letter)?)),
            }
            if length_of(&elements) > LONGEST_QUEUE {
                return Err(too_long());
            }
            rest = rest.part(&rest.text[used..]);
        }
        Ok(elements)
    }

    fn single(&mut self, piece: Piece) -> Element {
        self.record(Bag::EMPTY.with(piece), 1)
    }

    fn record(&mut self, bag: Bag, picks: usize) -> Element {
        self.draws.last_mut().into_iter().for_each(|draws| draws.push((bag, picks)));
        Element::Draw { bag, picks }
    }

    /// Reads a set and its count from the start of `text`. Also returns the bytes used.
    fn draw(&mut self, text: Line) -> Result<(Element, usize), Error> {
        let (bag, end) = match text.text.starts_with('*') {
            true => (Bag::FULL, 1),
            false => enclosed(text, ']')
                .and_then(|inner| Ok((self.bag(inner)?, inner.text.len() + 2)))?,
        };
        let after = &text.text[end..];
        let (picks, used) = if after.starts_with('!') {
            (bag.len(), end + 1)
        } else if let Some(count) = after.strip_prefix(['p', 'P']) {
            let digits = &count[..count.bytes().take_while(u8::is_ascii_digit).count()];
            let used = end + 1 + digits.len();
            let wrong = || {
                text.error_at(
                    end..used,
                    format!("`p` needs a count from 1 to {}, the size of its set", bag.len()),
                )
            };
            (
                digits
                    .parse()
                    .ok()
                    .filter(|picks| (1..=bag.len()).contains(picks))
                    .ok_or_else(wrong)?,
                used,
            )
        } else {
            (1, end)
        };
        Ok((self.record(bag, picks), used))
    }

    fn bag(&mut self, inner: Line) -> Result<Bag, Error> {
        let is_negated = inner.text.starts_with('^');
        let mut bag = if is_negated { Bag::FULL } else { Bag::EMPTY };
        for (at, letter) in
            inner.text.char_indices().skip(is_negated.into()).filter(|(_, c)| *c != ' ')
        {
            let fault = |message| inner.error_at(at..at + 1, message);
            if letter == ',' {
                return Err(fault("leave out the commas inside brackets".to_owned()));
            }
            let piece = piece_at(inner, at, letter)?;
            if is_negated {
                bag = bag
                    .without(piece)
                    .ok_or_else(|| fault(format!("{piece} is left out twice")))?;
            } else if bag.len() == LONGEST_QUEUE {
                return Err(fault(format!("this set is past the limit of {LONGEST_QUEUE} pieces")));
            } else {
                self.is_extended |= bag.count(piece) > 0;
                bag = bag.with(piece);
            }
        }
        if bag.is_empty() || inner.text.trim() == "^" {
            Err(inner.error("this set is empty"))
        } else {
            Ok(bag)
        }
    }

    fn filter(&mut self, elements: &[Element], text: Line) -> Result<Element, Error> {
        let filter = Filter::parse(text)?;
        if elements.is_empty() {
            return Err(text.error("a filter must follow the pieces that it tests, with no comma"));
        }
        self.is_extended = true;
        let is_small = expand(elements, &mut Vec::new(), &mut |_| {
            self.filtered += 1 + text.text.len() / FILTER_BYTES_PER_LOOK;
            self.filtered <= MOST_FILTERED
        });
        if !is_small {
            return Err(
                text.error(format!("this filter expands past the limit of {MOST_FILTERED} queues"))
            );
        }
        let mut pieces = Vec::new();
        expand(elements, &mut Vec::new(), &mut |queue| {
            if filter.passes(queue) {
                pieces.extend(queue);
            }
            true
        });
        match pieces.is_empty() {
            true => Err(text.error("no queue passes this filter")),
            false => Ok(Element::Listed { pieces, length: length_of(elements) }),
        }
    }
}

/// What stands between the first character of `text` and its own `close`.
fn enclosed(text: Line, close: char) -> Result<Line, Error> {
    let (open, mut depth) = (&text.text[..1], 0);
    let closes = |letter: char| {
        depth += i32::from(open.starts_with(letter)) - i32::from(letter == close);
        depth == 0
    };
    let never_closed = || text.error_at(0..1, format!("this `{open}` is never closed"));
    let end = text.text.find(closes).ok_or_else(never_closed)?;
    Ok(text.part(&text.text[1..end]))
}

/// Reads one or more piece letters.
pub fn read_pieces(text: Line) -> Result<Vec<Piece>, Error> {
    let text = text.trim();
    match text.text.len() {
        1..=LONGEST_QUEUE => {
            text.text.char_indices().map(|(at, letter)| piece_at(text, at, letter)).collect()
        }
        _ => Err(text.error(format!("expected from 1 to {LONGEST_QUEUE} piece letters here"))),
    }
}

fn piece_at(text: Line, at: usize, letter: char) -> Result<Piece, Error> {
    let unknown = || {
        text.error_at(at..at + 1, format!("`{letter}` is not a piece; use one of I J L O S T Z"))
    };
    Piece::from_letter(letter).ok_or_else(unknown)
}
