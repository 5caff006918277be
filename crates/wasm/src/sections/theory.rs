use minolab::theory;

use crate::{Registry, Section};

pub struct Theory;

impl Section for Theory {
    fn register(registry: &mut impl Registry) {
        registry.drawn_job::<theory::ReduceRequest>();
        registry.drawn_job::<theory::GadgetRequest>();
        registry.call("read numbers", |text: String, _| Ok(theory::read_numbers(&text)?));
        registry.call("theorem", |kind: theory::Kind, _| Ok(kind.reference()));
    }
}
