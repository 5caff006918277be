//! Tables and lists, which can take far more time and memory than the search that found them.

use minolab_input::Error;
use minolab_search::{Budget, Lease};

use crate::job::unfinished;

pub const MOST_ROWS: u64 = 5_000_000;

/// Lines of text, within a budget.
pub struct Sheet<'a> {
    text: String,
    rows: u64,
    budget: &'a Budget,
    memory: Lease<'a>,
}

impl<'a> Sheet<'a> {
    /// A header that is not empty is the first line, and no row.
    pub fn new(header: &str, budget: &'a Budget) -> Sheet<'a> {
        let text = if header.is_empty() { String::new() } else { format!("{header}\n") };
        Sheet { text, rows: 0, budget, memory: budget.lease() }
    }

    pub fn add(&mut self, row: &str) -> Result<(), Error> {
        self.rows += 1;
        check_rows(self.rows)?;
        let bytes = self.text.len() + row.len();
        self.budget.check().and_then(|()| self.memory.resize(bytes)).map_err(unfinished)?;
        self.text.extend([row, "\n"]);
        Ok(())
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

/// Rows under a header. As CSV they need no quotes, since no value that is written holds a comma.
pub fn table(
    header: &str,
    rows: impl IntoIterator<Item = String>,
    budget: &Budget,
) -> Result<String, Error> {
    let mut sheet = Sheet::new(header, budget);
    rows.into_iter().try_for_each(|row| sheet.add(&row))?;
    Ok(sheet.into_text())
}

pub fn check_rows(rows: u64) -> Result<(), Error> {
    match rows {
        ..=MOST_ROWS => Ok(()),
        _ => Err(Error::new(format!("the list is past the limit of {MOST_ROWS} rows"))),
    }
}

/// Collects items that are slow to make, and looks at the clock after each.
pub fn gather<T>(items: impl Iterator<Item = T>, budget: &Budget) -> Result<Vec<T>, Error> {
    items.map(|item| budget.check().map(|()| item).map_err(unfinished)).collect()
}
