use base64::prelude::{BASE64_STANDARD, Engine};
use minolab::draw::{self, Scan, Size, Target};

use super::tetris::unread_board;
use crate::{Fault, Registry, Section, steps};

pub struct Draw;

impl Section for Draw {
    fn register(registry: &mut impl Registry) {
        registry.drawn_job::<draw::SolveRequest>();
        registry.drawn_job::<draw::FontRequest>();
        registry.call("read art", |(art, size): (String, Size), _| Ok(Target::parse(&art, size)?));
        registry.call("read words", |(words, size): (String, Size), _| {
            Ok(Target::from_words(&words, size)?)
        });
        registry.call("read png", |(base64, size, scan): (String, Size, Scan), _| {
            let png =
                BASE64_STANDARD.decode(base64).map_err(|cause| Fault::new(cause.to_string()))?;
            Ok(Target::from_png(&png, size, scan)?)
        });
        registry.call("unread board", |text: String, _| Ok(unread_board(&text)));
        registry.call("mend", |target: Target, _| Ok(target.mended()?));
        registry.call("steps", |walk, _| steps::steps(walk));
    }
}
