//! Reading users' text, with errors that name the place and the cause. Knows no game.
//!
//! Internal to minolab: depend on the `minolab` crate instead.

mod error;
mod json;
mod lines;

pub use error::{Error, Place};
pub use json::{from_json, from_json_value, reword};
pub use lines::{Line, lines, without_bom};

/// Refuses a text of more than so many MiB. `what` names it, as in "the puzzle".
///
/// ```
/// let refusal = minolab_input::check_size("the puzzle", &"x".repeat(2 << 20), 1).unwrap_err();
/// assert_eq!(refusal.to_string(), "the puzzle is past the limit of 1 MiB");
/// ```
pub fn check_size(what: &str, text: &str, mebibytes: usize) -> Result<(), Error> {
    if text.len() > mebibytes << 20 {
        return Err(Error::new(format!("{what} is past the limit of {mebibytes} MiB")));
    }
    Ok(())
}

/// Refuses a key's value that is out of range.
///
/// ```
/// let refusal = minolab_input::check_range("width", 40, 1..=32).unwrap_err();
/// assert_eq!(refusal.to_string(), "`width` is 40, but must be from 1 to 32");
/// assert_eq!(refusal.keys(), ["width"]);
/// ```
pub fn check_range<T: PartialOrd + std::fmt::Display>(
    key: &'static str,
    value: T,
    valid: std::ops::RangeInclusive<T>,
) -> Result<(), Error> {
    if valid.contains(&value) {
        return Ok(());
    }
    let (least, most) = valid.into_inner();
    Err(Error::new(format!("`{key}` is {value}, but must be from {least} to {most}")).about(key))
}

/// "did you mean `x`?" for a near miss, otherwise the list of valid words.
///
/// ```
/// assert_eq!(minolab_input::suggest("widht", ["width", "height"]), "did you mean `width`?");
/// assert_eq!(minolab_input::suggest("q", ["width", "height"]), "use one of `width`, `height`");
/// ```
pub fn suggest<'a>(found: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const NEAR: f64 = 0.7;
    let valid: Vec<&str> = valid.into_iter().collect();
    let found = found.to_lowercase();
    let scored = valid.iter().map(|word| (strsim::jaro(&found, &word.to_lowercase()), word));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, word)) if score > NEAR => format!("did you mean `{word}`?"),
        _ => format!("use one of `{}`", valid.join("`, `")),
    }
}

/// `1 pair`, `2 pairs`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
