//! A file is written beside its place and then renamed, so that it is whole or not there at all.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

use tempfile::{NamedTempFile, TempPath};

use super::cannot_write;
use super::identity::{is_special, resolve};
use crate::door::Failure;

/// A file that is being written. Dropping it leaves no trace.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

/// A draft that is on disk, and waits to take its place.
#[derive(Debug)]
pub struct Finished {
    draft: TempPath,
    pub path: PathBuf,
}

impl Draft {
    pub(super) fn new(path: &Path) -> Result<Draft, Failure> {
        Draft::beside(path, |folder| {
            tempfile::Builder::new().make_in(folder, |name| File::create_new(name))
        })
    }

    pub(super) fn beside(
        path: &Path,
        create_in: fn(&Path) -> io::Result<NamedTempFile>,
    ) -> Result<Draft, Failure> {
        let create = || {
            if is_special(path) || path.to_string_lossy().ends_with(is_separator) {
                return Err(io::Error::other("this is not the name of a plain file"));
            }
            // Renaming would replace even a file that is protected against writing.
            let old = match File::options().write(true).open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                old => Some(old?.metadata()?),
            };
            let place = resolve(path);
            // The library's message names the draft, of which the user knows nothing.
            let file = create_in(place.parent().unwrap_or(&place)).map_err(|error| error.kind())?;
            old.map_or(Ok(()), |old| inherit(file.as_file(), &old))?;
            Ok(Draft { file, path: path.to_owned() })
        };
        create().map_err(|error| match error.kind() {
            ErrorKind::NotFound => cannot_write(path, "its folder does not exist"),
            _ => cannot_write(path, error),
        })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(super) fn finish(self) -> Result<Finished, Failure> {
        self.file().sync_data().map_err(|error| cannot_write(&self.path, error))?;
        Ok(Finished { draft: self.file.into_temp_path(), path: self.path })
    }
}

impl Finished {
    pub fn put_in_place(self) -> Result<(), Failure> {
        let Finished { draft, path } = self;
        draft.persist(resolve(&path)).map_err(|error| cannot_write(&path, error.error))
    }
}

/// Gives a draft the permissions of the file that it replaces, and its owners where that is allowed.
fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    match draft.metadata()?.permissions() == old.permissions() {
        // Some file systems have one mode for all files, and refuse to set any.
        true => Ok(()),
        false => draft.set_permissions(old.permissions()),
    }
}

/// Fails if the file could not be written now. It changes nothing.
pub fn probe(path: &Path) -> Result<(), Failure> {
    // Opening a pipe would wait for its reader.
    if is_stream(path) { Ok(()) } else { Draft::new(path).map(drop) }
}

/// Whether this is a device or a pipe, which is written to and cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    is_special(path) && !path.is_dir()
}

/// Whether replacing the file would lose anything.
pub fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}
