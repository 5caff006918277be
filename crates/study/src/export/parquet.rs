//! Rows into Parquet's typed columns.

use std::io::Write;
use std::sync::Arc;

use minolab_play::analysis::tables::{Column, Kind};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use serde_json::Value;

use crate::{Error, Result};

/// Cells that are held in memory before they are written as a row group, if there is room.
const GROUP_CELLS: usize = 1 << 20;

pub struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    buffers: Vec<Buffer>,
    rows: usize,
    group_cells: usize,
}

struct Buffer {
    /// For each row, 1 if it has a value.
    present: Vec<i16>,
    values: Values,
}

enum Values {
    Text(Vec<ByteArray>),
    Whole(Vec<i64>),
    Real(Vec<f64>),
    Truth(Vec<bool>),
}

impl<W: Write + Send> ParquetWriter<W> {
    /// A row group takes up to about `bytes` of memory.
    pub fn new(columns: &[Column], bytes: usize, out: W) -> Result<ParquetWriter<W>> {
        let (mut fields, mut buffers) = (Vec::new(), Vec::new());
        for column in columns {
            let (physical, values) = match column.kind {
                Kind::Text => (Physical::BYTE_ARRAY, Values::Text(Vec::new())),
                Kind::Whole => (Physical::INT64, Values::Whole(Vec::new())),
                Kind::Real => (Physical::DOUBLE, Values::Real(Vec::new())),
                Kind::Truth => (Physical::BOOLEAN, Values::Truth(Vec::new())),
            };
            let field = Type::primitive_type_builder(&column.name, physical)
                .with_repetition(Repetition::OPTIONAL)
                .with_logical_type((column.kind == Kind::Text).then_some(LogicalType::String));
            fields.push(Arc::new(field.build()?));
            buffers.push(Buffer { present: Vec::new(), values });
        }
        let schema = Type::group_type_builder("table").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .build();
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
        let group_cells = (bytes / size_of::<ByteArray>()).min(GROUP_CELLS);
        Ok(ParquetWriter { file, buffers, rows: 0, group_cells })
    }

    pub fn add(&mut self, row: &[Value]) -> Result<()> {
        for (buffer, cell) in self.buffers.iter_mut().zip(row) {
            let mismatch = || Error::Storage(format!("{cell} does not suit its column"));
            buffer.push(cell).ok_or_else(mismatch)?;
        }
        self.rows += 1;
        if self.rows * self.buffers.len() >= self.group_cells { self.write_group() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        if self.rows > 0 {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?.flush()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for Buffer { present, values } in &mut self.buffers {
            let Some(mut column) = group.next_column()? else { break };
            match values {
                Values::Text(values) => drain::<ByteArrayType>(values, present, &mut column)?,
                Values::Whole(values) => drain::<Int64Type>(values, present, &mut column)?,
                Values::Real(values) => drain::<DoubleType>(values, present, &mut column)?,
                Values::Truth(values) => drain::<BoolType>(values, present, &mut column)?,
            }
            column.close()?;
        }
        self.rows = 0;
        Ok(group.close().map(drop)?)
    }
}

impl Buffer {
    /// Fails if the cell is of another type.
    fn push(&mut self, cell: &Value) -> Option<()> {
        self.present.push((!cell.is_null()).into());
        match (&mut self.values, cell) {
            (_, Value::Null) => {}
            // Neighbours are mostly equal, and can share their bytes.
            (Values::Text(values), Value::String(text)) => match values.last() {
                Some(last) if last.data() == text.as_bytes() => values.push(last.clone()),
                _ => values.push(text.as_str().into()),
            },
            // A question that was numeric in one version, and not in another.
            (Values::Text(values), _) => values.push(cell.to_string().as_str().into()),
            (Values::Whole(values), _) => values.push(cell.as_i64()?),
            (Values::Real(values), _) => values.push(cell.as_f64()?),
            (Values::Truth(values), _) => values.push(cell.as_bool()?),
        }
        Some(())
    }
}

fn drain<T: DataType>(
    values: &mut Vec<T::T>,
    present: &mut Vec<i16>,
    column: &mut SerializedColumnWriter,
) -> Result<()> {
    column.typed::<T>().write_batch(values, Some(present), None)?;
    values.clear();
    present.clear();
    Ok(())
}

#[cfg(test)]
mod tests {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::record::Field;
    use serde_json::json;

    use super::*;

    #[test]
    fn values_and_nulls_read_back_across_row_groups() {
        let kinds = [Kind::Text, Kind::Whole, Kind::Real, Kind::Truth];
        let columns = kinds.map(|kind| Column::new(&format!("{kind:?}"), kind, "", ""));
        let row = |at: usize| {
            let mut row =
                [json!(format!("={}", at / 3)), json!(at), json!(at as f64 / 2.0), json!(at > 9)];
            row[at % 4] = Value::Null;
            row
        };
        let (file, rows) = (tempfile::tempfile().unwrap(), 1005);
        let mut writer =
            ParquetWriter::new(&columns, 4000 * size_of::<ByteArray>(), &file).unwrap();
        (0..rows).for_each(|at| writer.add(&row(at)).unwrap());
        writer.finish().unwrap();

        let reader = SerializedFileReader::new(file).unwrap();
        assert_eq!(reader.num_row_groups(), 2);
        let cell = |(_, field)| match field {
            Field::Str(text) => json!(text),
            Field::Long(number) => json!(number),
            Field::Double(number) => json!(number),
            Field::Bool(truth) => json!(truth),
            _ => Value::Null,
        };
        let read = reader
            .into_iter()
            .map(|row| Vec::from_iter(row.unwrap().into_columns().into_iter().map(cell)));
        assert!(read.eq((0..rows).map(row)));
    }
}
