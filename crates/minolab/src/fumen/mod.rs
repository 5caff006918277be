//! Fumen, the text in which players share boards.
//!
//! ```
//! use minolab::Control;
//! use minolab::fumen::{Edit, EditRequest, edit};
//!
//! let request = EditRequest::new(Edit::Split, vec!["v115@vhBRQJUGJ".to_owned()]);
//! assert_eq!(edit(&request, &Control::new())?.fumens.len(), 2);
//! # Ok::<(), minolab::Error>(())
//! ```

mod edit;
mod listed;
mod read;
mod retouch;
mod show;
mod skipped;

pub use edit::{Edit, EditReport, EditRequest, edit};
pub(crate) use listed::{ALL_IN_ONE, unwrap_report};
pub(crate) use read::FUMENS;
pub use read::{link, read_list, unread_board};
pub use show::{Page, ShowReport, ShowRequest, show};
pub use skipped::SkippedPage;
pub(crate) use skipped::{Skips, skip_warnings};
