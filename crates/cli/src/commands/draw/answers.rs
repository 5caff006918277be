//! Each picture's best answer, kept on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use minolab::Control;
use minolab::draw::{self, CheckRequest, FolderRequest, Score, SolveReport, Target};
use minolab::shard::Part;

use crate::door::{Failure, Source, claim_output, keep_file, make_folder, warn};

/// Gives each picture the answer that a folder holds for it. One whose answer cannot be read is
/// reported and left out.
pub fn take_answers(request: &mut FolderRequest, folder: &Path) -> Result<(), Failure> {
    make_folder(folder)?;
    for mut picture in std::mem::take(&mut request.pictures) {
        let path = answer_in(folder, &picture.name);
        claim_output(&path)?;
        match Kept::read(&path, &picture.target) {
            Ok(Kept::Answer { moves, .. }) => picture.improve = Some(moves),
            Ok(_) => {}
            Err(failure) => {
                failure.report();
                request.failed.push(picture.name);
                continue;
            }
        }
        request.pictures.push(picture);
    }
    Ok(())
}

fn answer_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.moves"))
}

/// Writes answers as they come.
pub struct Keeper<'a> {
    folder: &'a Path,
    /// The moves last seen for each picture.
    seen: HashMap<String, Option<usize>>,
    pub has_failed: bool,
}

impl<'a> Keeper<'a> {
    pub fn new(folder: &'a Path) -> Keeper<'a> {
        Keeper { folder, seen: HashMap::new(), has_failed: false }
    }

    pub fn keep(&mut self, part: &Part) {
        let scores = part.report::<FolderRequest>(&Control::new()).into_iter();
        for Score { name, report, .. } in scores.flat_map(|report| report.pictures) {
            // A checkpoint's names are text from a file, and must not lead out of the folder.
            let is_plain = Path::new(&name).file_name() == Some(name.as_ref());
            let path = answer_in(self.folder, &name);
            if is_plain
                && self.seen.insert(name, report.count) != Some(report.count)
                && let Err(failure) = keep_if_better(&path, &report)
            {
                failure.report();
                self.has_failed = true;
            }
        }
    }
}

/// What a file of moves holds for a picture.
enum Kept {
    Nothing,
    Wrong,
    Answer { moves: String, count: usize },
}

impl Kept {
    fn read(path: &Path, target: &Target) -> Result<Kept, Failure> {
        if !path.is_file() {
            return Ok(Kept::Nothing);
        }
        let request = CheckRequest::new(Source::read_kept(path)?.text, target.clone());
        let report = draw::check(&request)?;
        Ok(if report.valid {
            Kept::Answer { moves: request.moves, count: report.count }
        } else {
            Kept::Wrong
        })
    }
}

/// Writes the report's moves, unless the file holds an answer that is as good. A file that holds
/// something else is moved aside. Returns whether it wrote.
pub fn keep_if_better(path: &Path, report: &SolveReport) -> Result<bool, Failure> {
    let Some((moves, new_count)) = report.moves.as_ref().zip(report.count) else {
        return Ok(false);
    };
    match Kept::read(path, &report.target)? {
        Kept::Answer { count, .. } if count <= new_count => return Ok(false),
        Kept::Wrong => {
            let mut aside = path.with_added_extension("old");
            while aside.exists() {
                aside.add_extension("old");
            }
            let (from, to) = (path.display(), aside.display());
            std::fs::rename(path, &aside)
                .map_err(|error| Failure::new(format!("cannot move {from}: {error}")))?;
            warn(&format!("{from} did not draw its picture, and is now {to}"));
        }
        Kept::Answer { .. } | Kept::Nothing => {}
    }
    keep_file(path, format!("{moves}\n").as_bytes()).map(|()| true)
}
