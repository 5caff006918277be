//! Reading and writing users' files, so that no command can spoil one.
//!
//! - No file is both read and written, or written twice, under any of its names.
//! - An argument of the type [`Output`] is tried before the search starts.
//! - What [`write_file`] is given waits in a draft until the command ends. If the command was cut
//!   short, the draft replaces nothing.
//!
//! A command gets all three by reading through [`Source`] and writing through [`write_file`].

mod draft;
mod identity;
mod ledger;
mod output;
mod source;

use std::path::Path;

pub use draft::{Draft, holds_data};
pub use identity::is_same_file;
pub use ledger::{
    check_outputs, claim_input, claim_output, declare_complete, guarded, make_folder,
};
pub use output::{Output, keep_file, write_file, write_weights};
pub use source::{Disk, Source};

use super::Failure;

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a file goes to standard output, where it takes the report's place.
pub fn is_stdout(file: Option<&Path>) -> bool {
    file.is_some_and(is_dash)
}

fn is_standard_output(path: &Path) -> bool {
    is_dash(path) || path == Path::new(identity::STANDARD_OUTPUT)
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot write {}: {cause}", path.display()))
}
