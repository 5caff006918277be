//! The files that the running command reads and writes.
//!
//! The ledger belongs to the command's thread, since Python runs many commands in one process.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::draft::{Finished, holds_data, probe};
use super::identity::{Key, STANDARD_INPUT, STANDARD_OUTPUT, keys};
use super::{cannot_write, is_dash, is_standard_output};
use crate::door::{Failure, Outcome, Status};

thread_local! {
    static LEDGER: RefCell<Option<Ledger>> = const { RefCell::new(None) };
}

#[derive(Debug, Default)]
struct Ledger {
    claims: HashMap<Key, Claim>,
    /// The outputs that are claimed, and not yet begun.
    awaited: HashSet<PathBuf>,
    /// The outputs that are claimed, and not yet known to be writable.
    untried: Vec<PathBuf>,
    drafts: Vec<Finished>,
    /// The folders made for outputs, outermost first.
    folders: Vec<PathBuf>,
    /// Whether a file was refused. Then nothing is replaced, whatever the status.
    spares_all: bool,
    /// What the command has said of its outputs, if it has.
    is_complete: Option<bool>,
}

#[derive(Clone, Debug)]
struct Claim {
    role: Role,
    name: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Input,
    Output,
}

impl Ledger {
    /// Notes the use of a file, which messages call `name`. Only inputs may share one.
    fn claim(&mut self, path: &Path, name: &Path, role: Role) -> Result<(), Failure> {
        for key in keys(path) {
            let Some(first) = self.claims.get(&key) else {
                self.claims.insert(key, Claim { role, name: name.to_owned() });
                continue;
            };
            let (output, what, other) = match (first.role, role) {
                (Role::Input, Role::Input) => continue,
                (Role::Input, Role::Output) => (name, "an input", &*first.name),
                (Role::Output, Role::Input) => (&*first.name, "an input", name),
                (Role::Output, Role::Output) => (name, "another output", &*first.name),
            };
            let cause = format!("it would replace {what}, {}; give another name", other.display());
            return Err(cannot_write(output, cause));
        }
        Ok(())
    }

    fn claim_output(&mut self, path: &Path) -> Result<(), Failure> {
        if !is_standard_output(path) {
            self.claim(path, path, Role::Output)?;
            self.awaited.insert(path.to_owned());
            self.untried.push(path.to_owned());
        }
        Ok(())
    }

    /// Puts the drafts in place, but for those of an incomplete run that would replace something.
    fn close(self, outcome: &Outcome, warn: &mut dyn FnMut(&str)) -> Result<(), Failure> {
        let is_answered = matches!(outcome, Ok(Status::Answered | Status::WrongSolution));
        let is_complete =
            outcome.is_ok() && self.is_complete.unwrap_or(is_answered) && !self.spares_all;
        for draft in self.drafts {
            if is_complete || !holds_data(&draft.path) {
                draft.put_in_place()?;
            } else {
                let name = draft.path.display();
                warn(&format!("{name} is left as it was, since this run is not complete"));
            }
        }
        // This fails for a folder that holds anything.
        let unused = self.folders.iter().rev().filter(|_| outcome.is_err());
        unused.for_each(|folder| _ = std::fs::remove_dir(folder));
        Ok(())
    }
}

/// Does nothing outside a command, as when Python reads a file.
fn with_ledger(work: impl FnOnce(&mut Ledger) -> Result<(), Failure>) -> Result<(), Failure> {
    LEDGER.with_borrow_mut(|ledger| {
        let Some(ledger) = ledger else { return Ok(()) };
        work(ledger).inspect_err(|_| ledger.spares_all = true)
    })
}

/// Runs a command with a ledger of its own, and then puts its outputs in place. `warn` is told of
/// each file that is spared because the command was cut short.
pub fn guarded(command: impl FnOnce() -> Outcome, mut warn: impl FnMut(&str)) -> Outcome {
    let mut ledger = Ledger::default();
    ledger.claim(STANDARD_OUTPUT.as_ref(), "standard output".as_ref(), Role::Output)?;
    LEDGER.set(Some(ledger));
    let outcome = command();
    let closed = LEDGER.take().map_or(Ok(()), |ledger| ledger.close(&outcome, &mut warn));
    outcome.and_then(|status| closed.map(|()| status))
}

/// Says whether the command's outputs are whole, where its exit status would mislead.
pub fn declare_complete(is_complete: bool) {
    LEDGER.with_borrow_mut(|ledger| {
        ledger.iter_mut().for_each(|ledger| ledger.is_complete = Some(is_complete))
    });
}

/// Keeps every output away from a file that is not read through [`super::Source`].
pub fn claim_input(path: &Path) -> Result<(), Failure> {
    with_ledger(|ledger| match is_dash(path) {
        true => ledger.claim(STANDARD_INPUT.as_ref(), "standard input".as_ref(), Role::Input),
        false => ledger.claim(path, path, Role::Input),
    })
}

/// Announces an output that is no [`super::Output`] argument, such as a file inside a folder, so
/// that it is tried before the search.
pub fn claim_output(path: &Path) -> Result<(), Failure> {
    with_ledger(|ledger| ledger.claim_output(path))
}

/// Fails unless every output claimed so far can be written. Each search and report starts with this.
pub fn check_outputs() -> Result<(), Failure> {
    with_ledger(|ledger| ledger.untried.drain(..).try_for_each(|path| probe(&path)))
}

/// Makes a folder for outputs. A command that fails takes it away again if it is empty.
pub fn make_folder(folder: &Path) -> Result<(), Failure> {
    let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    with_ledger(|ledger| {
        ledger.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        Ok(())
    })
}

/// Lets an output be written once, claiming it if the command has not.
pub(super) fn begin_output(path: &Path) -> Result<(), Failure> {
    with_ledger(|ledger| match ledger.awaited.remove(path) {
        true => Ok(()),
        false => ledger.claim(path, path, Role::Output).and_then(|()| probe(path)),
    })
}

pub(super) fn submit(draft: Finished) -> Result<(), Failure> {
    LEDGER.with_borrow_mut(|ledger| match ledger {
        Some(ledger) => {
            ledger.drafts.push(draft);
            Ok(())
        }
        None => draft.put_in_place(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::door::{Source, write_file};

    #[test]
    fn a_command_forgets_the_files_of_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let write = |text: &str| write_file(&file, text.as_bytes()).map(|()| Status::Answered);
        guarded(|| write("first"), |_| {}).unwrap();
        guarded(|| Source::read(&file).and_then(|_| write("second")), |_| {}).unwrap_err();
        assert_eq!(Source::read(&file).unwrap().text, "first");
        guarded(|| write("third"), |_| {}).unwrap();
        assert_eq!(Source::read(&file).unwrap().text, "third");
    }

    #[test]
    fn an_error_after_one_output_spares_it_too() {
        let folder = tempfile::tempdir().unwrap();
        let (file, mut warnings) = (folder.path().join("file"), 0);
        std::fs::write(&file, "old").unwrap();
        let command = || write_file(&file, b"new").and(Err(Failure::new("no picture")));
        guarded(command, |_| warnings += 1).unwrap_err();
        assert_eq!((std::fs::read_to_string(&file).unwrap(), warnings), ("old".into(), 1));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
