//! The stored form of a solved game.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use minolab_input::{Error, from_json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{GameRules, Winner};

/// The `kind` of a game's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// A game against a dealer.
    Game,
}

/// The result of a game against a dealer, with the strategies that prove it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameCertificate {
    /// What it is about.
    pub kind: GameKind,
    /// The version of this format, which is 1.
    pub version: u32,
    /// The game.
    pub rules: GameRules,
    /// Who wins it.
    pub winner: Winner,
    /// If the adversary wins, the most pieces that the player can be sure to place.
    pub pieces: Option<u32>,
    /// If the adversary wins, the most lines that the player can be sure to clear.
    pub lines: Option<u32>,
    /// The player's win needs one, and the adversary's needs the other four.
    pub proofs: Vec<Proof>,
}

/// What a proof shows of each of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Claim {
    /// The player lasts for ever.
    Forever,
    /// The player places at least the position's value in pieces.
    PiecesAtLeast,
    /// The adversary allows at most that many pieces.
    PiecesAtMost,
    /// The player clears at least the position's value in lines.
    LinesAtLeast,
    /// The adversary allows at most that many lines.
    LinesAtMost,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One side's strategy, as the positions that it reaches. A position is a board and a situation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Proof {
    /// What it shows.
    pub claim: Claim,
    /// The previews that the player looks at. Its own strategy may need fewer than the game has.
    pub preview: usize,
    /// Whether each position also stands for its mirror image.
    pub mirror: bool,
    /// Each as `HELD:QUEUE:LEFT`, such as `T:SZ:IJL`, when the adversary is to name a piece.
    pub situations: Vec<String>,
    /// The boards, each with its situations.
    pub boards: Vec<ProofBoard>,
}

/// The positions of a proof that share a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProofBoard {
    /// The rows, top first and between slashes, such as `#.../##.#`.
    pub rows: String,
    /// Places in the proof's list of situations, from 0 and rising.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub situations: Vec<u32>,
    /// For the claim `forever`, the same as Base64, in which place 8i + j is the bit 2^j of byte i.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marks: String,
    /// The pieces or lines for each of those, unless the claim is `forever`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<u32>,
    /// For the adversary: the piece to name in each of those.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub deals: String,
    /// For the player: the placements that it needs here, such as `TN3,0 IE9,1`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub plays: String,
}

impl GameCertificate {
    #[doc(hidden)]
    pub const VERSION: u32 = 1;

    #[doc(hidden)]
    pub fn from_json(text: &str) -> Result<GameCertificate, Error> {
        from_json(text)
    }

    /// Its file, with a line for each board.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("a certificate is plain data");
        // A quote within a string is escaped, so these are keys.
        json.replace(r#"{"claim":"#, "\n{\"claim\":").replace(r#"{"rows":"#, "\n{\"rows\":") + "\n"
    }

    /// The positions that its proofs list.
    pub fn positions(&self) -> usize {
        let boards = self.proofs.iter().flat_map(|proof| &proof.boards);
        let marked = |board: &ProofBoard| board.read_marks().map_or(0, |it| places(&it).count());
        boards.map(|board| board.situations.len() + marked(board)).sum()
    }
}

impl ProofBoard {
    /// A list of up to so many situations is kept, since people can read it.
    const SHORT_LIST: usize = 32;

    /// Gives it these situations, in the form that is shorter.
    pub(crate) fn in_situations(self, situations: Vec<u32>) -> ProofBoard {
        let bytes = situations.last().map_or(0, |&last| last as usize / 8 + 1);
        // A listed number takes about as much text as three bytes do.
        if situations.len() <= ProofBoard::SHORT_LIST.max(bytes / 3) {
            return ProofBoard { situations, ..self };
        }
        let mut marks = vec![0u8; bytes];
        situations.iter().for_each(|&place| marks[place as usize / 8] |= 1 << (place % 8));
        ProofBoard { marks: BASE64_STANDARD.encode(marks), ..self }
    }

    pub(crate) fn read_marks(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.marks).ok()
    }
}

/// The places that are marked in these bytes.
pub(crate) fn places(marks: &[u8]) -> impl DoubleEndedIterator<Item = u32> {
    (0..8 * marks.len() as u32).filter(|&place| is_marked(marks, place))
}

#[inline]
pub(crate) fn is_marked(marks: &[u8], place: u32) -> bool {
    marks.get(place as usize / 8).is_some_and(|byte| byte >> (place % 8) & 1 == 1)
}
