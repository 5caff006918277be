//! Tables as CSV that a spreadsheet can open safely.

use std::borrow::Cow;

use serde_json::Value;

use super::Table;

/// A table as CSV. A text that a spreadsheet would run as a formula gets a `'` before it.
pub fn to_csv(table: &Table) -> String {
    csv_text(table.columns.iter().map(|column| column.name.as_str()), &table.rows)
}

#[doc(hidden)]
pub fn csv_text<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = impl AsRef<[Value]>>,
) -> String {
    let mut text = Vec::new();
    add_csv_row(&mut text, &Vec::from_iter(header.into_iter().map(Value::from)));
    rows.into_iter().for_each(|row| add_csv_row(&mut text, row.as_ref()));
    String::from_utf8(text).expect("the cells were text")
}

#[doc(hidden)]
pub fn add_csv_row(text: &mut Vec<u8>, row: &[Value]) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(text);
    writer.write_record(row.iter().map(cell)).expect("a first row can be written to memory");
}

fn cell(value: &Value) -> Cow<'_, [u8]> {
    let is_formula = |text: &str| {
        text.trim_start_matches([' ', '\n']).starts_with(['=', '+', '-', '@', '\t', '\r'])
    };
    match value {
        Value::Null => Cow::default(),
        Value::String(text) if is_formula(text) => format!("'{text}").into_bytes().into(),
        Value::String(text) => text.as_bytes().into(),
        other => other.to_string().into_bytes().into(),
    }
}
