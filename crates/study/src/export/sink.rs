use std::io::{BufWriter, Write};

use minolab::play::{Column, add_csv_row};
use serde_json::Value;

use super::parquet::ParquetWriter;
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Parquet,
}

/// A file that takes a table row by row.
pub enum Sink<W: Write + Send> {
    Csv(BufWriter<W>),
    Parquet(Box<ParquetWriter<W>>),
}

impl<W: Write + Send> Sink<W> {
    /// Starts a file, for which about `bytes` of rows may wait in memory.
    pub fn new(format: Format, columns: &[Column], bytes: usize, out: W) -> Result<Sink<W>> {
        if format == Format::Parquet {
            return Ok(Sink::Parquet(Box::new(ParquetWriter::new(columns, bytes, out)?)));
        }
        let mut sink = Sink::Csv(BufWriter::with_capacity(1 << 16, out));
        sink.add(&Vec::from_iter(columns.iter().map(|column| column.name.as_str().into())))?;
        Ok(sink)
    }

    pub fn add(&mut self, row: &[Value]) -> Result<()> {
        match self {
            Sink::Csv(out) => {
                let mut line = Vec::new();
                add_csv_row(&mut line, row);
                Ok(out.write_all(&line)?)
            }
            Sink::Parquet(writer) => writer.add(row),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Sink::Csv(mut out) => Ok(out.flush()?),
            Sink::Parquet(writer) => writer.finish(),
        }
    }
}
