//! Boards, pictures and queues that a program holds as rows of cells.

use itertools::Itertools;
use minolab_input::from_json_value;
use serde::Deserialize;
use serde_json::Value;

use crate::Error;

/// The pieces by their numbers in the Gymnasium environments, where 7 stands for none.
const PIECES: [&str; 8] = ["I", "J", "L", "O", "S", "T", "Z", ""];
const PUYOS: [&str; 6] = [".", "R", "G", "B", "Y", "P"];

/// Rows of cells, top first.
#[derive(Clone, Debug)]
pub struct Array(Vec<Vec<Cell>>);

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a cell is a letter or a number, in an array of two dimensions")]
enum Cell {
    Missing,
    Flag(bool),
    Number(f64),
    Text(String),
}

impl Cell {
    /// Nothing for a letter.
    fn number(&self) -> Option<f64> {
        match *self {
            Cell::Missing => Some(0.0),
            Cell::Flag(flag) => Some(f64::from(u8::from(flag))),
            Cell::Number(number) => Some(number),
            Cell::Text(ref text) => text.trim().is_empty().then_some(0.0),
        }
    }

    fn letter(&self) -> Result<&str, String> {
        match self {
            Cell::Text(text) if text.trim().chars().count() == 1 => Ok(text.trim()),
            _ => Err(format!("`{}` is not a cell; give one letter or a number", self.text())),
        }
    }

    fn text(&self) -> String {
        match self {
            Cell::Missing => String::new(),
            Cell::Flag(flag) => flag.to_string(),
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => text.trim().to_owned(),
        }
    }

    /// The name that this cell numbers, from 0.
    fn among(&self, names: &[&'static str]) -> Option<&'static str> {
        let Cell::Number(number) = *self else { return None };
        names.get(number as usize).copied().filter(|_| number >= 0.0 && number.fract() == 0.0)
    }
}

impl Array {
    /// Reads a list of lists. A null is an empty cell.
    pub fn of(rows: Value) -> Result<Array, Error> {
        Ok(Array(from_json_value(rows)?))
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// Its cells as one row, if it has one row or one column.
    pub fn into_one_row(self) -> Option<Array> {
        let is_line = self.0.len() == 1 || self.0.iter().all(|row| row.len() == 1);
        is_line.then(|| Array(vec![self.0.concat()]))
    }

    /// The rows as text. A letter stays, 0 becomes `empty`, and any other number `filled`.
    pub fn rows(&self, [empty, filled]: [char; 2]) -> Result<Vec<String>, Error> {
        self.board(|cell| match cell.number() {
            Some(number) => Ok(if number == 0.0 { empty } else { filled }.to_string()),
            None => cell.letter().map(str::to_owned),
        })
    }

    /// The rows of a Puyo field, where the numbers 1 to 5 are the colours.
    pub fn puyo_rows(&self) -> Result<Vec<String>, Error> {
        self.board(|cell| match cell.number() {
            Some(0.0) => Ok(PUYOS[0].to_owned()),
            Some(_) => cell.among(&PUYOS).map(str::to_owned).ok_or_else(|| {
                format!("`{}` is not a puyo; give 0, 1 to 5 for a colour, or a letter", cell.text())
            }),
            None => cell.letter().map(str::to_owned),
        })
    }

    /// Each row as a queue, with `separator` between its pieces.
    pub fn queues(&self, separator: &str) -> Result<Vec<String>, Error> {
        let names = self.map(|cell| match cell {
            Cell::Missing | Cell::Text(_) => Ok(cell.text()),
            _ => cell.among(&PIECES).map(str::to_owned).ok_or_else(|| {
                format!("`{}` is not a piece; give a letter, or 0 to 6 for IJLOSTZ", cell.text())
            }),
        })?;
        let queue = |row: &Vec<String>| row.iter().filter(|name| !name.is_empty()).join(separator);
        Ok(names.iter().map(queue).collect())
    }

    /// The rows of a picture, in `#` and `.`.
    ///
    /// `threshold` is a share of the largest number, or of 1 if that is more. Without it, fractions
    /// are filled from a half, and whole numbers, which may name pieces, unless they are 0.
    pub fn picture_rows(&self, threshold: Option<f64>, invert: bool) -> Result<Vec<String>, Error> {
        if threshold.is_some_and(|share| !(share > 0.0 && share <= 1.0)) {
            return Err(Error::new("the threshold must be over 0 and at most 1"));
        }
        let numbers = || self.0.iter().flatten().filter_map(Cell::number);
        let has_fractions = numbers().any(|number| number.fract() != 0.0);
        let threshold = threshold.or(has_fractions.then_some(0.5));
        let largest = numbers().fold(1.0, f64::max);
        let is_filled = |number: f64| match threshold {
            Some(share) if invert => largest - number >= share * largest,
            Some(share) => number >= share * largest,
            None => (number != 0.0) != invert,
        };
        self.board(|cell| {
            let is_filled = match cell.number() {
                Some(number) => is_filled(number),
                None => match cell.letter()? {
                    "." | "_" => invert,
                    letter if "#*█XIJLOSTZ".contains(letter) => !invert,
                    other => return Err(format!("`{other}` is not a cell; use `#` or `.`")),
                },
            };
            Ok(if is_filled { "#" } else { "." }.to_owned())
        })
    }

    fn board(
        &self,
        letter: impl Fn(&Cell) -> Result<String, String>,
    ) -> Result<Vec<String>, Error> {
        if let Some((at, row)) = self.0.iter().find_position(|row| row.len() != self.0[0].len()) {
            let (number, cells, width) = (at + 1, row.len(), self.0[0].len());
            return Err(Error::new(format!(
                "row {number} has {cells} cells, but row 1 has {width}"
            )));
        }
        Ok(self.map(letter)?.iter().map(|row| row.concat()).collect())
    }

    fn map(
        &self,
        read: impl Fn(&Cell) -> Result<String, String>,
    ) -> Result<Vec<Vec<String>>, Error> {
        let placed = |y: usize, x: usize, cell| {
            read(cell).map_err(|cause| Error::new(format!("row {y}, column {x}: {cause}")))
        };
        let row = |(y, cells)| (1..).zip(cells).map(|(x, cell)| placed(y, x, cell)).collect();
        (1..).zip(&self.0).map(row).collect()
    }
}
