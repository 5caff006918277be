use super::{Call, boards};
use crate::door::{Done, Outcome};

/// Does all that a job's command does.
pub fn run(call: &Call) -> Outcome {
    let args = call.args();
    if args.params().named("page").is_some() {
        return boards::answer(call, args);
    }
    match call.answer(args)? {
        Done::Whole(mut answer) => call.show.all(&mut *answer),
        Done::Shard(status) => Ok(status),
    }
}
