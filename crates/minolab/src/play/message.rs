use minolab_input::{from_json, without_bom};
use minolab_play::dealer::{message, read_pieces};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::definition::{Job, Text, Usage};
use crate::options::{Reader, TEXT_FILE, Takes, request};
use crate::{Control, Error};

const PIECES: Reader<String> = Reader {
    takes: Takes::Input("Document"),
    in_python: "Give the letters, the report of a deal, or a file.",
    ..TEXT_FILE
};

/// Asks for the text that the `message` dealer hid.
#[request]
pub struct MessageRequest {
    /// Piece letters, or the JSON of `deal`.
    #[option(read = PIECES, positional, piped)]
    pub pieces: String,
    /// The seed of the deal, unless its report has it.
    pub seed: Option<u64>,
}

/// What was hidden.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MessageReport {
    /// The text.
    message: String,
}

/// Reads what the `message` dealer hid, in piece letters or in the JSON of a [`DealReport`](super::DealReport).
///
/// # Errors
/// If the pieces hold no whole message under `seed`, which only a report can do without.
pub fn read_message(text: &str, seed: Option<u64>) -> Result<String, Error> {
    #[derive(Deserialize)]
    struct Dealt {
        pieces: String,
        seed: Option<u64>,
    }
    let dealt = match without_bom(text).trim_start().starts_with('{') {
        true => from_json(text)?,
        false => Dealt { pieces: text.to_owned(), seed },
    };
    let seed = seed.or(dealt.seed).ok_or_else(|| Error::new("give the `seed` of the deal"))?;
    Ok(message::read(&read_pieces(&dealt.pieces)?, seed)?)
}

impl Job for MessageRequest {
    const NAME: &str = "deal read";
    const USAGES: &[Usage] = &[Usage {
        about: "Read the message hidden in some pieces.",
        example: "\
Example:
  minolab deal --message 'meet at noon' --seed 7 | minolab deal read - --seed 7",
        python: "deal.read(pieces)",
        doctest: r#"
>>> read(pieces("message:hello"))
'hello'"#,
        returns: Some("message"),
        ..Usage::INSTANT
    }];
    type Report = MessageReport;

    fn run(&self, _: &Control) -> Result<MessageReport, Error> {
        let message =
            read_message(&self.pieces, self.seed).map_err(|error| error.about("pieces"))?;
        Ok(MessageReport { message })
    }

    fn describe(&self, report: &MessageReport, out: &mut Text) -> Result<(), Error> {
        writeln!(out, "{}", report.message);
        Ok(())
    }
}
