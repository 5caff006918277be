use std::io::{BufWriter, Write};

use minolab::play::{Table, to_csv};

use super::Format;
use super::parquet::ParquetWriter;
use crate::Result;

/// A file that takes a table in parts.
pub enum Sink<W: Write + Send> {
    Csv {
        out: BufWriter<W>,
        /// The bytes of the header, which each part's text starts with.
        header: usize,
    },
    Parquet(Box<ParquetWriter<W>>),
}

impl<W: Write + Send> Sink<W> {
    /// Starts a file with the columns of `heading`, which has no rows.
    pub fn new(format: Format, heading: Table, out: W) -> Result<Sink<W>> {
        if format == Format::Parquet {
            return Ok(Sink::Parquet(Box::new(ParquetWriter::new(&heading.columns, out)?)));
        }
        let (mut out, header) = (BufWriter::with_capacity(1 << 16, out), to_csv(&heading));
        out.write_all(header.as_bytes())?;
        Ok(Sink::Csv { out, header: header.len() })
    }

    pub fn add(&mut self, part: &Table) -> Result<()> {
        match self {
            Sink::Csv { out, header } => Ok(out.write_all(&to_csv(part).as_bytes()[*header..])?),
            Sink::Parquet(writer) => part.rows.iter().try_for_each(|row| writer.add(row)),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Sink::Csv { mut out, .. } => Ok(out.flush()?),
            Sink::Parquet(writer) => writer.finish(),
        }
    }
}
