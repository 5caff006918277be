//! One run: its flags, its log and the files that it writes.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use minolab_input::Error;
use minolab_search::{Budget, Control, Stop};

use crate::flags::{Flag, Flags};

pub const VERSION: &str = concat!("1.43 (minolab ", env!("CARGO_PKG_VERSION"), ")");
pub const LOG: Flag = ("lp", "log-path", "output/last_output.txt");

/// The caller's files. An error is the reason, in words.
pub trait Disk {
    fn read(&self, path: &str) -> Result<String, String>;

    /// Makes ready to write a file once the search has ended, or says now why it cannot.
    fn prepare(&self, path: &str) -> Result<(), String>;
}

/// All that a run produces.
#[derive(Debug, Default)]
pub struct Output {
    pub stdout: String,
    pub warnings: Vec<String>,
    /// Paths and their contents. Each has been prepared.
    pub files: Vec<(String, Vec<u8>)>,
    pub error: Option<Error>,
    /// The limit that caused the error, if one did.
    pub stopped: Option<Stop>,
}

pub struct Job<'a> {
    pub flags: Flags,
    disk: &'a dyn Disk,
    control: &'a Control,
    budget: Option<Rc<Budget>>,
    log: String,
    log_file: Option<Target>,
    /// The last table that was sent to standard output, where it takes the log's place.
    table: Option<String>,
    warnings: RefCell<Vec<String>>,
    files: Vec<(String, Vec<u8>)>,
}

/// A file that is known to be writable.
pub struct Target {
    path: String,
    /// Whether standard output gets it too.
    is_printed: bool,
}

impl<'a> Job<'a> {
    pub fn new(flags: Flags, disk: &'a dyn Disk, control: &'a Control) -> Job<'a> {
        let stray = |word| {
            format!(
                "`{word}` follows no flag, and is skipped; put quotes round a value with spaces"
            )
        };
        Job {
            warnings: RefCell::new(flags.strays.iter().map(stray).collect()),
            flags,
            disk,
            control,
            budget: None,
            log: String::new(),
            log_file: None,
            table: None,
            files: Vec::new(),
        }
    }

    pub fn read(&self, path: &str) -> Result<String, Error> {
        self.disk.read(path).map_err(Error::new)
    }

    /// Starts the clock. A fumen's comment may set the threads and the log, so read the field first.
    pub fn start(&mut self) -> Result<Rc<Budget>, Error> {
        let mut control = self.control.clone();
        if self.flags.is_given("threads")
            && let Some(threads @ 1..) = self.flags.limit("threads")?
        {
            // The caller has fitted its own threads to the machine, and more would gain nothing.
            control = control.threads(threads.min(Budget::new(self.control).threads()));
        }
        let log_path = Some(self.flags.text("log-path")).filter(|path| !path.is_empty());
        self.log_file = log_path.map(|path| self.file(path.to_owned())).transpose()?;
        Ok(Rc::clone(self.budget.insert(Rc::new(Budget::new(&control)))))
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.budget.as_ref()?.stopped()
    }

    /// Adds whole lines to the log.
    pub fn say_all(&mut self, mut lines: String) {
        // They may be most of the memory in use, so they are not copied.
        lines.insert_str(0, &self.log);
        self.log = lines;
    }

    pub fn say(&mut self, line: impl AsRef<str>) {
        self.log += line.as_ref();
        self.log.push('\n');
    }

    pub fn section(&mut self, title: &str) {
        let gap = if self.log.is_empty() { "" } else { "\n" };
        self.say(format!("{gap}# {title}"));
    }

    pub fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    /// Warns of each of these flags that was given.
    pub fn has_no_effect(&self, flags: &[&str], why: &str) {
        let given = flags.iter().filter(|long| self.flags.is_given(long));
        given.for_each(|long| self.warn(format!("--{long} has no effect: {why}")));
    }

    /// Ends the log of a search that has run to its end.
    pub fn finalize(&mut self) {
        self.section("Finalize");
        self.say("done");
    }

    /// Ask for a file before the search, so that no search ends with nowhere to put its answer.
    pub fn file(&self, path: String) -> Result<Target, Error> {
        self.disk.prepare(&path).map_err(Error::new)?;
        Ok(Target { path, is_printed: false })
    }

    /// The file beside `--output-base`, whose own ending is dropped. If that is `-`, a CSV goes to
    /// its usual file and to standard output.
    pub fn result_file(&self, stem: &str, ending: &str) -> Result<Target, Error> {
        match self.flags.text("output-base") {
            "-" if ending.ends_with(".csv") => {
                Ok(Target { is_printed: true, ..self.file(format!("output/{stem}{ending}"))? })
            }
            "-" => Err(self.flags.wrong("output-base", "only a CSV can go to standard output")),
            base if base.ends_with(std::path::is_separator) => {
                self.file(format!("{base}{stem}{ending}"))
            }
            base => self.file(format!("{}{ending}", Path::new(base).with_extension("").display())),
        }
    }

    /// The same for the results that solution-finder writes to `--output-base` as it stands.
    pub fn exact_result_file(&self, stem: &str, ending: &str) -> Result<Target, Error> {
        match self.flags.text("output-base") {
            base if base == "-" || base.ends_with(std::path::is_separator) => {
                self.result_file(stem, ending)
            }
            path => self.file(path.to_owned()),
        }
    }

    pub fn write(&mut self, target: Target, contents: impl Into<Vec<u8>>) {
        let contents = contents.into();
        if target.is_printed {
            self.table = Some(String::from_utf8_lossy(&contents).into_owned());
        }
        self.files.push((target.path, contents));
    }

    pub fn finish(mut self) -> Output {
        if let Some(target) = self.log_file.take() {
            self.write(target, self.log.clone());
        }
        Output {
            stdout: self.table.unwrap_or(self.log),
            warnings: self.warnings.into_inner(),
            files: self.files,
            ..Output::default()
        }
    }
}

/// solution-finder has no partial answers.
pub fn unfinished(stop: Stop) -> Error {
    Error::new(format!("{stop}, so there is no answer"))
}

pub fn finished<T>((answer, stop): (T, Option<Stop>)) -> Result<T, Error> {
    stop.map_or(Ok(answer), |stop| Err(unfinished(stop)))
}

/// A percentage with two decimals. Halves round up, as in Java.
pub fn percentage(count: u64, total: u64) -> String {
    let hundredths = (20_000 * u128::from(count) / u128::from(total.max(1))).div_ceil(2);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}
