use itertools::Itertools;
use minolab_input::{Line, from_json};
use minolab_puyo::game::{self, Position, Rules};
use minolab_puyo::paper::{read_board, read_pieces};
use minolab_puyo::{Alphabet, Pair, check_range};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Move, Side, check_version};
use crate::definition::{Job, Status, Text, Usage, counted};
use crate::options::{Args, Options, Params, Reader, options};
use crate::{Control, Error, Stop, Verdict};

const VERSION: u32 = 1;
/// More than the default memory can extract or check.
const MOST_POSITIONS: usize = 4_000_000;

/// A winning strategy for one side of a finite game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Certificate {
    /// The version of this format, which is 1.
    pub version: u32,
    /// The columns.
    pub width: usize,
    /// The colours, which are written `A`, `B`, ….
    pub colors: usize,
    /// The pieces seen beyond the falling one.
    pub lookahead: usize,
    /// The most puyos that a column may hold.
    pub height: usize,
    /// Whose strategy this is.
    pub winner: Side,
    /// Every position that the strategy reaches, up to mirror images and renamed colours. In the
    /// adversary's, play only moves to earlier positions.
    pub positions: Vec<CertifiedPosition>,
}

/// A position in which the adversary is to name a piece, and what the winner does there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CertifiedPosition {
    /// The rows, top first.
    pub board: Vec<String>,
    /// The pieces named and not yet placed, such as `AB CC`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub queue: String,
    /// For the adversary: the piece to name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub piece: String,
    /// For the player: the falling piece's move, such as `0r`, for each of AA, AB, …, BB, … named.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub moves: String,
}

impl Certificate {
    /// Reads a certificate's JSON.
    ///
    /// # Errors
    /// With the place and the cause, if it is not one, or is of a later version.
    pub fn parse(text: &str) -> Result<Certificate, Error> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
            #[serde(default)]
            positions: Vec<IgnoredAny>,
        }
        let Header { version, positions } = from_json(text)?;
        check_version(version, VERSION)?;
        check_range("positions", positions.len(), 0..=MOST_POSITIONS)?;
        Ok(from_json(text)?)
    }

    pub(super) fn spell(certificate: &game::Certificate) -> Certificate {
        let Rules { width, colors, lookahead, height } = certificate.rules;
        let pieces = |pairs: &[Pair]| pairs.iter().map(|&p| Alphabet::Paper.spell(p)).join(" ");
        let spell = |position: &Position| CertifiedPosition {
            board: position.board.rows(Alphabet::Paper),
            queue: pieces(&position.queue),
            piece: pieces(position.piece.as_slice()),
            moves: position.moves.iter().map(|play| format!("{play:#}")).join(" "),
        };
        let (winner, positions) =
            (certificate.winner, certificate.positions.iter().map(spell).collect());
        Certificate { version: VERSION, width, colors, lookahead, height, winner, positions }
    }

    /// The first fault, unless the budget ends first.
    fn fault(&self, budget: &Budget) -> Result<Result<Option<String>, Stop>, Error> {
        check_version(self.version, VERSION)?;
        let Certificate { width, colors, lookahead, height, winner, .. } = *self;
        let rules = Rules { width, colors, lookahead, height };
        rules.validate()?;
        let (mut positions, mut lease) = (Vec::new(), budget.lease());
        for (index, position) in self.positions.iter().enumerate() {
            let claimed = lease.resize(lease.bytes() + rules.position_bytes());
            if let Err(stop) = claimed.and_then(|()| budget.check()) {
                return Ok(Err(stop));
            }
            let place = |error: Error| error.within(format!("`positions[{index}]`"));
            positions.push(position.read(width).map_err(place)?);
        }
        Ok(game::verify(&game::Certificate { rules, winner, positions }, budget))
    }
}

impl CertifiedPosition {
    fn read(&self, width: usize) -> Result<Position, Error> {
        let piece = read_pieces(Line::whole(&self.piece))?.into_iter().at_most_one();
        Ok(Position {
            board: read_board(width, &self.board)?,
            queue: read_pieces(Line::whole(&self.queue))?,
            piece: piece.map_err(|_| Error::new("`piece` holds more than one piece"))?,
            moves: self
                .moves
                .split_whitespace()
                .map(|word| word.parse::<Move>().map_err(Error::new))
                .try_collect()?,
        })
    }
}

/// Whether a certificate proves its claim.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VerifyReport {
    /// `no` if it has a fault.
    pub verdict: Verdict,
    /// What it claims, in a sentence.
    pub claim: String,
    /// Whether it was checked to the end and proves its claim.
    pub valid: bool,
    /// Its first fault.
    pub fault: Option<String>,
    /// How many positions it lists.
    pub positions: usize,
    /// Why the check ended early, if it did.
    pub stopped: Option<Stop>,
}

/// Checks a certificate with the plain rules.
///
/// # Errors
/// If it cannot be read. One that can be read but is wrong gets the verdict `no`.
pub fn verify(certificate: &Certificate, control: &Control) -> Result<VerifyReport, Error> {
    let (verdict, fault, stopped) = match certificate
        .fault(&Budget::new(control))
        .map_err(|error| error.about("certificate"))?
    {
        Ok(None) => (Verdict::Yes, None, None),
        Ok(fault) => (Verdict::No, fault, None),
        Err(stop) => (Verdict::Unknown, None, Some(stop)),
    };
    let claim = meaning(certificate.winner, certificate.height);
    let valid = verdict == Verdict::Yes;
    Ok(VerifyReport {
        verdict,
        claim,
        valid,
        fault,
        positions: certificate.positions.len(),
        stopped,
    })
}

pub(super) fn meaning(winner: Side, height: usize) -> String {
    match winner {
        Side::Player => format!(
            "The player lasts for ever within height {height}. That is a theorem about the \
             unbounded game."
        ),
        Side::Adversary => format!(
            "The adversary wins at height {height} and below. That holds for those heights only, \
             and says nothing of the unbounded game."
        ),
    }
}

#[options]
struct VerifyOptions {
    /// The certificate.
    #[option(read = CERTIFICATE, positional)]
    certificate: Certificate,
}

const CERTIFICATE: Reader<Certificate> = Reader {
    in_shell: "Give its file, or -.",
    in_python: "Give a dict or JSON, a file, or the report of `game`.",
    ..Reader::input("Document", |arg| arg.inside("certificate")?.parse(Certificate::parse))
};

#[doc(hidden)]
impl Options for Certificate {
    fn params() -> Params {
        VerifyOptions::params()
    }

    fn read(args: &Args) -> Result<Certificate, Error> {
        Ok(VerifyOptions::read(args)?.certificate)
    }
}

impl Job for Certificate {
    const NAME: &str = "puyo verify";
    const USAGES: &[Usage] = &[Usage {
        about: "Check a certificate of `puyo game` by the plain rules.",
        example: "\
Example:
  minolab puyo verify examples/puyo/two-colors-player.json",
        python: "puyo.verify(certificate)",
        doctest: "\
>>> verify(game(width=2, colors=3, height=4, certificate=True)).verdict
'yes'",
        ..Usage::SEARCH
    }];
    type Report = VerifyReport;

    fn run(&self, control: &Control) -> Result<VerifyReport, Error> {
        verify(self, control)
    }

    fn status(&self, report: &VerifyReport) -> Status {
        Status::of_check(report.verdict)
    }

    fn describe(&self, report: &VerifyReport, out: &mut Text) -> Result<(), Error> {
        match (&report.fault, report.stopped) {
            (Some(fault), _) => writeln!(out, "The certificate is wrong: {fault}."),
            (None, None) => {
                let (width, colors, lookahead) =
                    (self.width, counted(self.colors, "colour"), self.lookahead);
                let game = format!("width {width}, {colors}, lookahead {lookahead}");
                let positions = counted(report.positions, "position");
                writeln!(out, "The certificate is valid ({game}; {positions}).\n{}", report.claim);
            }
            (None, stop) => out.stop(stop),
        }
        Ok(())
    }
}
