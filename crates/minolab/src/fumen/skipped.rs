//! Passing over a page that cannot be read as pieces.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::definition::counted;

/// A page that was passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SkippedPage {
    /// Its fumen among those given, from 1.
    pub fumen: usize,
    /// Its page in that fumen, from 1.
    pub page: usize,
    /// Why it cannot be read.
    pub error: String,
}

/// The pages passed over so far.
#[derive(Default)]
pub(crate) struct Skips {
    pages: Vec<SkippedPage>,
    first: Option<minolab_input::Error>,
}

impl Skips {
    /// What was read from a page, or else nothing.
    pub fn read<T>(
        &mut self,
        (fumen, page): (usize, usize),
        read: Result<T, minolab_input::Error>,
    ) -> Option<T> {
        let skip = |error: minolab_input::Error| {
            self.pages.push(SkippedPage { fumen, page, error: error.message().to_owned() });
            self.first.get_or_insert(error);
        };
        read.map_err(skip).ok()
    }

    /// The pages, or the first one's error if no page at all could be read.
    pub fn finish(self, has_read: bool) -> Result<Vec<SkippedPage>, minolab_input::Error> {
        self.first.filter(|_| !has_read).map_or(Ok(self.pages), Err)
    }
}

/// A sentence for each of the first pages, and one for the rest.
pub(crate) fn skip_warnings(skipped: &[SkippedPage]) -> impl Iterator<Item = String> {
    const MOST_NAMED: usize = 20;
    let named = skipped.iter().take(MOST_NAMED).map(|SkippedPage { fumen, page, error }| {
        format!("fumen {fumen}, page {page} is passed over: {error}")
    });
    let rest = skipped.len().checked_sub(MOST_NAMED).filter(|&rest| rest > 0);
    named.chain(
        rest.map(|rest| format!("and {}, which `skipped` lists", counted(rest, "more page"))),
    )
}
