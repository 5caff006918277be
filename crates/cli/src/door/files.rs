use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::{Failure, print};

const LARGEST_FILE: u64 = 256 << 20;

/// A user's text, and the name under which errors cite it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Source, Failure> {
        let text = encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned();
        Ok(Source { name: name_of(path), text })
    }

    /// Parses the text, naming the source in any error.
    pub fn parse<T>(
        &self,
        parser: impl FnOnce(&str) -> Result<T, minolab::Error>,
    ) -> Result<T, Failure> {
        Ok(parser(&self.text).map_err(|error| error.within(&self.name))?)
    }
}

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let cannot = |cause: String| Failure::new(format!("cannot read {}: {cause}", name_of(path)));
    let reader: Box<dyn Read> = match is_dash(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| cannot(error.to_string()))?),
    };
    let mut bytes = Vec::new();
    match reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= LARGEST_FILE => Ok(bytes),
        Ok(_) => Err(cannot(format!("it is past the limit of {} MiB", LARGEST_FILE >> 20))),
        Err(error) => Err(cannot(error.to_string())),
    }
}

/// Writes a file whole or not at all, or standard output for `-`.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if is_dash(path) {
        return print(|out| out.write_all(bytes));
    }
    let write = || {
        // A device or a pipe cannot be replaced by renaming.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        draft.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
}
