//! The command of every job, made from its definition in the `minolab` crate.

mod boards;
mod call;
mod erased;
mod flags;
mod run;
mod show;

pub use call::{Call, told};
pub use erased::{Answer, Answered, Listed, listed};
pub use flags::{Flags, add_flags, args_of};
pub use run::run;
pub use show::{File, Show};
