//! Checks of settings, whose errors list the valid values.

use itertools::Itertools;
use minolab_input::Error;

pub use minolab_input::check_range;

/// The entry of `table` that `name` names, in any case and with `_` or a space for `-`.
pub fn choose<T: Clone>(kind: &str, name: &str, table: &[(&str, T)]) -> Result<T, Error> {
    let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
    let entry = table.iter().find(|entry| entry.0 == wanted);
    entry.map(|entry| entry.1.clone()).ok_or_else(|| {
        let names = table.iter().map(|entry| entry.0).join("`, `");
        Error::new(format!("`{name}` is not a {kind}; use one of `{names}`"))
    })
}
