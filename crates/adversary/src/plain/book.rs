//! A proof once it is read, in which positions can be looked up.

use hashbrown::HashMap;
use itertools::Itertools;
use minolab_search::{Budget, Refusal};
use minolab_tetris::plain::{Traveller, lock, locks_out};
use minolab_tetris::{Block, Board, Cell, Orientation, Piece, Placement, Position};

use super::situation::Situation;
use crate::certificate::{is_marked, places};
use crate::{Claim, Game, Proof, ProofBoard};

/// The value of a position from which the player lasts for ever.
pub const ENDLESS: u64 = u64::MAX;
/// No piece can lock further than this above the top row.
const OVERFLOW_ROWS: usize = 4;
/// Text from the certificate is cut to this many characters in a fault.
const LONGEST_QUOTE: usize = 60;

/// Where a proof lists a situation, and where it lists its mirror image.
pub type Numbers = [Option<u32>; 2];
/// The same for a board.
pub type Pages = [Option<usize>; 2];

/// What a legal placement leaves.
pub struct Landing {
    pub cells: Vec<Cell>,
    pub board: Board,
    pub lines: usize,
}

pub struct Book {
    pub situations: Vec<Situation>,
    numbers: HashMap<Situation, u32>,
    pages: HashMap<Board, usize>,
    /// Those of each page.
    pub marks: Vec<Vec<u8>>,
    mirror: bool,
}

impl Book {
    pub fn read(proof: &Proof, game: &Game, budget: &Budget) -> Result<Book, Refusal> {
        let (numbers, pages, mirror) = (HashMap::new(), HashMap::new(), proof.mirror);
        let mut book = Book { situations: Vec::new(), numbers, pages, marks: Vec::new(), mirror };
        let mut meter = budget.meter();
        for (number, text) in (0..).zip(&proof.situations) {
            meter.tick()?;
            let refuse = |cause| format!("situation {number}, {}, {cause}", quoted(text));
            let situation =
                Situation::read(text, proof.preview).ok_or_else(|| refuse("cannot be read"))?;
            if book.numbers.insert(situation.clone(), number).is_some() {
                return Err(refuse("is listed twice").into());
            }
            book.situations.push(situation);
        }
        for (page, entry) in proof.boards.iter().enumerate() {
            meter.tick()?;
            let board = check_lists(entry, proof).and_then(|()| read_board(&entry.rows, game));
            let board = board.map_err(|cause| on_board(page, entry, &cause))?;
            book.marks
                .push(read_marks(entry, proof).map_err(|cause| on_board(page, entry, cause))?);
            if book.pages.insert(board, page).is_some() {
                return Err(on_board(page, entry, "it is listed twice").into());
            }
        }
        Ok(book)
    }

    pub fn numbers(&self, situation: &Situation, game: &Game) -> Numbers {
        let image = self.mirror.then(|| situation.mirrored(game));
        [Some(situation), image.as_ref()].map(|situation| self.numbers.get(situation?).copied())
    }

    pub fn pages(&self, board: &Board) -> Pages {
        let image = self.mirror.then(|| board.flipped());
        [Some(board), image.as_ref()].map(|board| self.pages.get(board?).copied())
    }

    /// The values that a proof gives a position, as it stands and as its mirror image.
    pub fn values(
        &self,
        proof: &Proof,
        pages: Pages,
        numbers: Numbers,
    ) -> impl Iterator<Item = u64> {
        pages.into_iter().zip(numbers).filter_map(|(page, number)| {
            let entry = &proof.boards[page?];
            match is_marked(&self.marks[page?], number?) {
                true => Some(ENDLESS),
                false => Some(value(entry, entry.situations.binary_search(&number?).ok()?)),
            }
        })
    }
}

/// The value of the position at this place in a board's lists.
pub fn value(entry: &ProofBoard, place: usize) -> u64 {
    entry.values.get(place).map_or(ENDLESS, |&value| value.into())
}

pub fn is_adversarys(claim: Claim) -> bool {
    matches!(claim, Claim::PiecesAtMost | Claim::LinesAtMost)
}

pub fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

pub fn on_board(page: usize, entry: &ProofBoard, cause: &str) -> String {
    let rows = if entry.rows.is_empty() { "empty".to_owned() } else { quoted(&entry.rows) };
    format!("board {page} ({rows}): {cause}")
}

fn check_lists(entry: &ProofBoard, proof: &Proof) -> Result<(), String> {
    let count = entry.situations.len();
    let values = if proof.claim == Claim::Forever { 0 } else { count };
    let deals = if is_adversarys(proof.claim) { count } else { 0 };
    if !entry.situations.is_sorted_by(|one, next| one < next) {
        Err("its situations do not rise".to_owned())
    } else if entry.situations.last().is_some_and(|&last| last as usize >= proof.situations.len()) {
        Err("it has a situation that the proof does not list".to_owned())
    } else if entry.values.len() != values {
        Err(format!("the number of its values is {}, and not {values}", entry.values.len()))
    } else if entry.deals.len() != deals || !entry.deals.is_ascii() {
        Err(format!("its deals are not {deals} letters"))
    } else if is_adversarys(proof.claim) && !entry.plays.is_empty() {
        Err("the adversary has no plays".to_owned())
    } else {
        Ok(())
    }
}

fn read_marks(entry: &ProofBoard, proof: &Proof) -> Result<Vec<u8>, &'static str> {
    let marks = entry.read_marks().ok_or("its marks are not Base64")?;
    let last = places(&marks).next_back();
    match last {
        Some(_) if proof.claim != Claim::Forever => Err("only the claim `forever` has marks"),
        Some(last) if last as usize >= proof.situations.len() => {
            Err("it marks a situation that the proof does not list")
        }
        _ => Ok(marks),
    }
}

pub fn read_board(rows: &str, game: &Game) -> Result<Board, String> {
    let (width, mut blocks) = (game.rules.width, Vec::new());
    for (y, row) in rows.rsplit('/').filter(|_| !rows.is_empty()).enumerate() {
        if row.len() != width || row.contains(|cell| cell != '#' && cell != '.') {
            return Err(format!("a row is not {width} cells of `#` and `.`"));
        }
        if y >= game.rules.height + OVERFLOW_ROWS {
            return Err("it has too many rows".to_owned());
        }
        blocks.extend(row.chars().map(|cell| if cell == '#' { Block::Grey } else { Block::Empty }));
    }
    Ok(Board::from_blocks(width, blocks))
}

/// Makes a play such as `TN3,0`, or its mirror image, if the rules allow it.
pub fn play(
    word: &str,
    mirrored: bool,
    board: &Board,
    game: &Game,
) -> Result<(Piece, Landing), String> {
    let refuse = |cause: &str| format!("the play {} {cause}", quoted(word));
    let mut placement = read_play(word).ok_or_else(|| refuse("cannot be read"))?;
    if mirrored {
        let cells = placement.cells().map(|Cell(x, y)| Cell(board.width() as i32 - 1 - x, y));
        placement = Placement::covering(placement.piece.mirrored(), &cells).expect("it is a piece");
    }
    let Placement { piece, at } = placement;
    let traveller = traveller(board, piece, game);
    let alike = traveller.shape.alike(at.orientation);
    let targets = alike.map(|orientation| Position { orientation, ..at }).collect_vec();
    if !traveller.fits(at) {
        Err(refuse("covers a cell that is filled or outside the board"))
    } else if !traveller.rests(at) {
        Err(refuse("rests on nothing"))
    } else if !traveller.can_reach(&targets) {
        Err(refuse("cannot be reached"))
    } else {
        let landing = land(board, traveller.cells(at).collect(), game);
        Ok((piece, landing.ok_or_else(|| refuse("locks out above the top row"))?))
    }
}

/// Every placement of a piece that does not lose at once.
pub fn landings(board: &Board, piece: Piece, game: &Game) -> Vec<Landing> {
    let placements = traveller(board, piece, game).placements();
    placements.into_iter().filter_map(|cells| land(board, cells, game)).collect()
}

fn read_play(word: &str) -> Option<Placement> {
    let mut letters = word.chars();
    let (piece, facing) = (Piece::from_letter(letters.next()?)?, letters.next()?);
    let orientation = Orientation::ALL.into_iter().find(|way| way.letter() == facing)?;
    let (x, y) = letters.as_str().split_once(',')?;
    let number = |digits: &str| digits.parse::<u16>().ok().map(i32::from);
    Some(Placement::new(piece, orientation, Cell(number(x)?, number(y)?)))
}

fn traveller<'a>(board: &'a Board, piece: Piece, game: &'a Game) -> Traveller<'a> {
    Traveller { board, shape: game.shape(piece), rules: game.piece_rules() }
}

fn land(board: &Board, cells: Vec<Cell>, game: &Game) -> Option<Landing> {
    let mut board = board.clone();
    let lines = lock(&mut board, &cells, Block::Grey).len();
    let is_lost = locks_out(game.rules.lockout, game.rules.height, &cells, &board);
    (!is_lost).then_some(Landing { cells, board, lines })
}
