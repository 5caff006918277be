use minolab::theory;

use crate::{Door, Room};

pub struct Theory;

impl Room for Theory {
    fn list(door: &mut impl Door) {
        door.drawn_job::<theory::ReduceRequest>();
        door.drawn_job::<theory::GadgetRequest>();
        door.call("read numbers", |text: String, _| Ok(theory::read_numbers(&text)?));
    }
}
