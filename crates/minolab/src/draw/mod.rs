//! Pictures and lettering from falling pieces.
//!
//! [`solve`] draws a picture with as few pieces as it can, under the rules of Kalai and Sleator's
//! contest, and [`check`] is that contest's evaluator. [`font`] writes a text in glyphs made of the
//! seven tetrominoes, and [`fit`] designs such a glyph.
//!
//! ```
//! use minolab::Control;
//! use minolab::draw::{self, Size, SolveRequest, Target};
//!
//! let target = Target::parse("**\n**    ***\n   **\n   **", Size::default())?;
//! let report = draw::solve(&SolveRequest::new(target), &Control::new())?;
//! assert_eq!((report.count, report.optimal), (Some(5), true));
//! # Ok::<(), minolab::Error>(())
//! ```

mod check;
mod fit;
mod folder;
mod font;
mod picture;
mod solve;
mod target;
mod train;

pub use check::{CheckOutcome, CheckReport, CheckRequest, check};
pub use fit::{Fit, FitReport, FitRequest, fit};
pub use folder::{FolderPicture, FolderReport, FolderRequest, Score, folder};
pub use font::{FontReport, FontRequest, FontStyle, Glyph, font};
pub use solve::{SolveReport, SolveRequest, solve};
pub use target::{Scan, Size, Target};
pub use train::{TrainReport, TrainRequest, Weights, train};
