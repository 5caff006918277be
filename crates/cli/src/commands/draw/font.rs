use std::path::Path;

use minolab::draw::{self, FontRequest, FontStyle};

use crate::door::{Json, Outcome, Render, Source, Status};

/// Two characters to a cell, so this fills 100 columns.
const TERMINAL_CELLS: usize = 50;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  minolab font HELLO
  minolab font 'GAME\\nOVER' --render over.gif
  minolab font SECRET --puzzle --color navy --render secret.svg")]
pub struct Args {
    /// Letters, digits and spaces; `\n` starts a line, and `-` reads standard input
    #[arg(required = true)]
    text: Vec<String>,
    /// Spread each glyph's pieces upwards, in the order in which they fall
    #[arg(long)]
    puzzle: bool,
    /// One colour for all pieces, such as `black` or `#3b62d9`
    #[arg(long, alias = "colour", value_parser = color)]
    color: Option<[u8; 3]>,
    /// Break lines that are wider than this many cells [default: 50 in the terminal]
    #[arg(long, value_name = "CELLS")]
    wrap: Option<usize>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    render: Render,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut request = FontRequest::new(match self.text.join(" ").as_str() {
            "-" => Source::read(Path::new("-"))?.text,
            text => text.replace("\\n", "\n"),
        });
        request.style = if self.puzzle { FontStyle::Puzzle } else { FontStyle::Assembled };
        (request.color, request.wrap) = (self.color, self.wrap);
        let report = draw::font(&request)?;
        request.wrap.get_or_insert(TERMINAL_CELLS);
        let rows = draw::font(&request)?.terminal_rows();
        self.json.print(&report, |out| rows.iter().try_for_each(|row| writeln!(out, "{row}")))?;
        self.render.report(&request, &report)?;
        Ok(Status::Answered)
    }
}

fn color(text: &str) -> Result<[u8; 3], &'static str> {
    let hex = match text.to_ascii_lowercase().as_str() {
        "black" => "000000",
        "grey" | "gray" => "808080",
        "red" => "ff0000",
        "green" => "008000",
        "blue" => "0000ff",
        "navy" => "000080",
        _ => text.strip_prefix('#').unwrap_or(text),
    };
    match u32::from_str_radix(hex, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if hex.len() == 6 => Ok([red, green, blue]),
        _ => Err("give #RRGGBB, or one of black, grey, red, green, blue, navy"),
    }
}
