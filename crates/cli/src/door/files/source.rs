use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use minolab::Error;
use minolab::options::{self, Files};

use super::{is_dash, ledger};
use crate::door::Failure;

const LARGEST_FILE: u64 = 256 << 20;
/// For a certificate or a checkpoint, which a long search makes.
const LARGEST_KEPT_FILE: u64 = 2048 << 20;

/// A user's text, and the name under which errors cite it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Source, Failure> {
        ledger::claim_input(path)?;
        Source::read_up_to(path, LARGEST_FILE)
    }

    /// Reads back a file in which the command keeps its work, such as a checkpoint.
    pub fn read_kept(path: &Path) -> Result<Source, Failure> {
        Source::read_up_to(path, LARGEST_KEPT_FILE)
    }

    fn read_up_to(path: &Path, limit: u64) -> Result<Source, Failure> {
        let text = encoding_rs::UTF_8.decode(&load(path, limit)?).0.into_owned();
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

fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The files from which requests are read.
pub struct Disk;

impl Files for Disk {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        ledger::claim_input(path)?;
        Ok(load(path, LARGEST_FILE)?)
    }

    fn source(&self, path: &Path) -> Result<options::Source, Error> {
        let Source { name, text } = Source::read(path)?;
        Ok(options::Source { name, text: text.into() })
    }

    fn large_source(&self, path: &Path) -> Result<options::Source, Error> {
        ledger::claim_input(path)?;
        let Source { name, text } = Source::read_kept(path)?;
        Ok(options::Source { name, text: text.into() })
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists() && !path.is_dir()
    }

    fn folder(
        &self,
        path: &Path,
        is_wanted: fn(&Path) -> bool,
    ) -> Result<Option<Vec<PathBuf>>, Error> {
        if !path.is_dir() {
            return Ok(None);
        }
        let entries = path.read_dir().and_then(|all| all.map_ok(|entry| entry.path()).collect());
        let mut files: Vec<PathBuf> = entries
            .map_err(|error| Error::new(format!("cannot read {}: {error}", path.display())))?;
        files.retain(|file| file.is_file() && is_wanted(file));
        files.sort();
        files.iter().try_for_each(|file| ledger::claim_input(file))?;
        Ok(Some(files))
    }
}

fn load(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let cannot = |cause: String| Failure::new(format!("cannot read {}: {cause}", name_of(path)));
    let reader: Box<dyn Read> = match is_dash(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| cannot(error.to_string()))?),
    };
    let mut bytes = Vec::new();
    match reader.take(limit + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= limit => Ok(bytes),
        Ok(_) => Err(cannot(format!("it is past the limit of {} MiB", limit >> 20))),
        Err(error) => Err(cannot(error.to_string())),
    }
}
