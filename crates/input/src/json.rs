use serde::de::DeserializeOwned;
use serde_path_to_error::Path;

use crate::{Error, suggest, without_bom};

/// Reads JSON. An error gives the line, the path of keys and, for an unknown key, the nearest one.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let text = without_bom(text);
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| placed(text, error.inner(), Some(error.path())))?;
    reader.end().map_err(|error| placed(text, &error, None))?;
    Ok(value)
}

/// As [`from_json`], for JSON that is already parsed and so has no lines to point at.
pub fn from_json_value<T: DeserializeOwned>(value: serde_json::Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| Error::new(describe(error.inner(), Some(error.path()))))
}

fn placed(text: &str, error: &serde_json::Error, path: Option<&Path>) -> Error {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = earlier_lines.map(str::len).sum::<usize>() + error.column();
    Error::at(text, end.saturating_sub(1)..end, describe(error, path))
}

fn describe(error: &serde_json::Error, path: Option<&Path>) -> String {
    let full = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let cause = full.strip_suffix(&position).unwrap_or(&full);
    let cause = match reword(cause) {
        Some(words) if cause.starts_with("unknown field") => return words,
        Some(words) => words,
        _ if error.is_eof() => return "the JSON ends too soon".to_owned(),
        _ if error.is_syntax() => return format!("this is not valid JSON: {cause}"),
        _ => without_type_names(cause),
    };
    match path {
        Some(path) if path.iter().next().is_some() => format!("in `{path}`: {cause}"),
        _ => cause,
    }
}

/// Serde ends a complaint about a number with the name of its Rust type.
fn without_type_names(cause: &str) -> String {
    let (start, expected) = cause.rsplit_once("expected ").unwrap_or_default();
    let words = match expected {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number from 0",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        _ => return cause.to_owned(),
    };
    format!("{start}expected {words}")
}

/// Serde's complaint about a key or a choice, in any format, in plainer words and with a hint.
pub fn reword(cause: &str) -> Option<String> {
    // Serde's wording is "unknown field `a`, expected one of `b`, `c`".
    let mut quoted = cause.split('`').skip(1).step_by(2);
    match quoted.next()? {
        key if cause.starts_with("unknown field") => {
            Some(format!("unknown key `{key}`; {}", suggest(key, quoted)))
        }
        key if cause.starts_with("missing field") => Some(format!("the key `{key}` is missing")),
        value if cause.starts_with("unknown variant") => {
            let valid = Vec::from_iter(quoted).join("`, `");
            Some(format!("`{value}` is not valid; use one of `{valid}`"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        width: u8,
        #[serde(default)]
        rows: Vec<String>,
    }

    fn fault(text: &str) -> String {
        from_json::<Sample>(text).unwrap_err().to_string()
    }

    #[test]
    fn a_byte_order_mark_changes_nothing() {
        let sample: Sample = from_json("\u{feff}{\"width\": 4}\r\n").unwrap();
        assert_eq!((sample.width, sample.rows.len()), (4, 0));
    }

    #[test]
    fn an_unknown_key_suggests_the_nearest() {
        assert_eq!(
            fault("{\n\"widht\": 4}"),
            "line 2, column 7: unknown key `widht`; did you mean `width`?"
        );
    }

    #[test]
    fn a_wrong_value_names_its_path() {
        assert!(fault(r#"{"width": 4, "rows": ["a", 7]}"#).contains("in `rows[1]`"));
        assert!(fault(r#"{"width": -1}"#).ends_with("expected a whole number from 0 to 255"));
        assert!(fault("{}").ends_with("the key `width` is missing"));
        assert!(fault("{\"width\": 4").ends_with("the JSON ends too soon"));
    }
}
