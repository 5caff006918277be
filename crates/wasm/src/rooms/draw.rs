use minolab::draw::{self, Scan, Size, Target};

use crate::{Door, Room, steps};

pub struct Draw;

impl Room for Draw {
    fn list(door: &mut impl Door) {
        door.drawn_job::<draw::SolveRequest>();
        door.drawn_job::<draw::FontRequest>();
        door.call("read art", |(art, size): (String, Size), _| Ok(Target::parse(&art, size)?));
        door.call("read words", |(words, size): (String, Size), _| {
            Ok(Target::from_words(&words, size)?)
        });
        door.call("read png", |(png, size, scan): (Vec<u8>, Size, Scan), _| {
            Ok(Target::from_png(&png, size, scan)?)
        });
        door.call("mend", |target: Target, _| Ok(target.mended()?));
        door.call("steps", |walk, _| steps::steps(walk));
    }
}
