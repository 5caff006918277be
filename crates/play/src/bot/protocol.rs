//! The bot's side of the Tetris Bot Protocol: a message in, and at most one out.

use minolab_input::{Error, from_json};
use minolab_search::VectorPath;
use minolab_tetris::plain::lock;
use minolab_tetris::{Block, Board, Cell, KickTable, Movement, Orientation, Piece, Pose};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Beam, Design, Hand, Judge, Method, Reach, take_piece};
use crate::game::{LONGEST_PREVIEW, Spin};
use crate::{Field, Spot};

const WIDTH: usize = 10;
const ROWS: usize = 40;
/// The bot stays under the skyline while it can.
const HEIGHTS: [usize; 2] = [20, Field::TALLEST];

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message {
    Rules {},
    Start {
        board: Vec<Vec<Option<char>>>,
        queue: Vec<Piece>,
        hold: Option<Piece>,
    },
    Suggest {},
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Piece,
    },
    Stop {},
    Quit {},
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
struct Move {
    location: Location,
    #[serde(default)]
    spin: Spin,
}

#[derive(Serialize, Deserialize)]
struct Location {
    r#type: Piece,
    orientation: Orientation,
    x: i16,
    y: i16,
}

/// What the bot does about a message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It sends this line of JSON.
    Send(String),
    /// It waits for the next message.
    Wait,
    /// It ends.
    Quit,
}

#[derive(Clone, Debug)]
pub struct Session {
    beam: Beam,
    looks_ahead: bool,
    game: Option<Position>,
}

#[derive(Clone, Debug)]
struct Position {
    board: Board,
    queue: Vec<Piece>,
    held: Option<Piece>,
}

impl Session {
    pub fn new(design: Design, path: VectorPath) -> Result<Session, Error> {
        let (width, movement) = match design.method {
            Method::Beam(width) => (width, Movement::Soft),
            Method::Greedy | Method::Wary | Method::Plain => (usize::MAX, Movement::Hard),
        };
        let judge = Judge::new(design.weights, &Field::new(WIDTH, HEIGHTS[0])?, path);
        let reach = Reach::new(WIDTH, &KickTable::default(), movement, path);
        let looks_ahead = movement == Movement::Soft;
        Ok(Session { beam: Beam { judge, reach, width }, looks_ahead, game: None })
    }

    /// The message that a bot sends first.
    pub fn info(name: &str) -> String {
        let version = env!("CARGO_PKG_VERSION");
        let name = format!("minolab {name}");
        json!({"type": "info", "name": name, "version": version, "author": "minolab", "features": []})
            .to_string()
    }

    /// A message that is refused changes nothing.
    pub fn receive(&mut self, message: &str) -> Result<Reply, Error> {
        match (from_json(message)?, &mut self.game) {
            (Message::Rules {}, _) => return Ok(Reply::Send(json!({"type": "ready"}).to_string())),
            (Message::Suggest {}, _) => {
                let moves = self.suggest()?;
                return Ok(Reply::Send(json!({"type": "suggestion", "moves": moves}).to_string()));
            }
            (Message::Quit {}, _) => return Ok(Reply::Quit),
            (Message::Start { board, queue, hold }, game) => {
                *game = Some(Position { board: read_board(&board)?, queue, held: hold });
            }
            (Message::Play { r#move }, Some(game)) => game.play(&r#move.location)?,
            (Message::NewPiece { piece }, Some(game)) => game.queue.push(piece),
            (Message::Stop {}, game) => *game = None,
            (Message::Play { .. } | Message::NewPiece { .. } | Message::Unknown, _) => {}
        }
        Ok(Reply::Wait)
    }

    fn suggest(&self) -> Result<Vec<Move>, Error> {
        let Some(game) = self.game.as_ref().filter(|game| !game.queue.is_empty()) else {
            return Ok(Vec::new());
        };
        let known = if self.looks_ahead { game.queue.len().min(1 + LONGEST_PREVIEW) } else { 1 };
        let hand =
            Hand { queue: &game.queue[..known], held: game.held, may_hold: self.looks_ahead };
        for height in HEIGHTS {
            let field = Field::new(WIDTH, height)?.holding(&game.board);
            let spots = self.beam.rank(&field, hand, || true);
            if !spots.is_empty() {
                return Ok(spots.into_iter().map(|spot| describe(&game.board, spot)).collect());
            }
        }
        Ok(Vec::new())
    }
}

impl Position {
    fn play(
        &mut self,
        &Location { r#type: piece, orientation, x, y }: &Location,
    ) -> Result<(), Error> {
        let cells = Pose { piece, orientation, centre: Cell(x.into(), y.into()) }.cells();
        if !cells.iter().all(|&cell| cell.1 < ROWS as i32 && self.board.is_free(cell)) {
            return Err(Error::new(format!("the {piece} has no room at x {x}, y {y}")));
        }
        if !take_piece(&mut self.queue, &mut self.held, piece) {
            return Err(Error::new(format!("neither the queue nor hold offers the {piece}")));
        }
        lock(&mut self.board, &cells, Block::Mino(piece));
        Ok(())
    }
}

fn read_board(rows: &[Vec<Option<char>>]) -> Result<Board, Error> {
    if rows.len() > ROWS {
        return Err(Error::new(format!("`board` has more than {ROWS} rows")));
    }
    if let Some(y) = rows.iter().position(|row| row.len() != WIDTH) {
        return Err(Error::new(format!("`board[{y}]` does not have {WIDTH} cells")));
    }
    let blocks = rows.iter().flatten().map(|cell| cell.map_or(Block::Empty, |_| Block::Grey));
    let mut board = Board::from_blocks(WIDTH, blocks.collect());
    board.clear_full_rows();
    Ok(board)
}

/// A move is called a spin only if no shift or drop could have been its last step.
fn describe(board: &Board, spot: Spot) -> Move {
    let is_free = |by: Cell| spot.cells().iter().all(|&cell| board.is_free(cell + by));
    let slid_in = [Cell(-1, 0), Cell(1, 0), Cell(0, 1)].into_iter().any(is_free);
    let Pose { piece, orientation, centre: Cell(x, y) } = spot.into();
    Move {
        location: Location { r#type: piece, orientation, x: x as i16, y: y as i16 },
        spin: if slid_in { Spin::None } else { Spin::after_turn(board, spot, false) },
    }
}
