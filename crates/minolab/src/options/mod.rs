//! A request's fields as options: the flags of a command, and the arguments of a function.
//!
//! `#[request]` on a struct makes an option of each field, described by its doc comment. A private
//! field is a flag that only shapes how the command shows the report. `#[option(…)]` says the rest:
//!
//! | key | meaning |
//! |---|---|
//! | `default`, `default = VALUE` | The field may be left out. An `Option` or a `bool` always may. |
//! | `range = A..=B` | Other numbers are refused. |
//! | `read = READER` | The field is an input, such as a board, which this [`Reader`] parses. |
//! | `name = "…"` | The option's name, if that is not the field's. |
//! | `flatten` | The field's type has options of its own. |
//! | `flatten = TYPE::method` | That method makes the field from the options of another type. |
//! | `skip` | The field is no option. |
//!
//! Any other key is a method of [`Param`], or after `flatten` one of [`Params`].

mod arg;
mod args;
mod array;
mod files;
mod given;
mod kind;
mod param;
mod params;
mod read;
mod reader;

pub use arg::Arg;
pub use args::{Args, Note};
pub(crate) use array::Array;
pub use files::{Files, Origins, Source};
pub use given::Given;
pub(crate) use kind::Literal;
pub use kind::{Choice, Kind};
pub(crate) use minolab_macros::{options, request};
pub use param::{Interface, Param};
pub use params::Params;
pub use read::Options;
pub use reader::Reader;
pub(crate) use reader::{FILE, TEXT_FILE, Takes, Unread};
