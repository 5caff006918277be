//! One run: its flags, its log and the files that it writes.

use std::path::Path;
use std::rc::Rc;

use minolab_input::Error;
use minolab_search::{Budget, Control, Stop};

use crate::flags::{Flag, Flags};
use crate::{Output, Reader};

pub const VERSION: &str = concat!("1.43 (minolab ", env!("CARGO_PKG_VERSION"), ")");
pub const LOG: Flag = ("lp", "log-path", "output/last_output.txt");

pub struct Job<'a> {
    pub flags: Flags,
    reader: &'a Reader<'a>,
    control: &'a Control,
    budget: Option<Rc<Budget>>,
    log: String,
    /// A table that was sent to standard output, where it takes the log's place.
    table: Option<String>,
    output: Output,
}

impl<'a> Job<'a> {
    pub fn new(flags: Flags, reader: &'a Reader<'a>, control: &'a Control) -> Job<'a> {
        Job {
            flags,
            reader,
            control,
            budget: None,
            log: String::new(),
            table: None,
            output: Output::default(),
        }
    }

    pub fn read(&self, path: &str) -> Result<String, Error> {
        (self.reader)(path).map_err(Error::new)
    }

    /// Starts the clock. A fumen's comment may set the threads, so read the field first.
    pub fn start(&mut self) -> Result<Rc<Budget>, Error> {
        let mut control = self.control.clone();
        if self.flags.is_given("threads") {
            control = control.threads(self.flags.limit("threads")?.unwrap_or(0));
        }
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

    pub fn warn(&mut self, warning: String) {
        self.output.warnings.push(warning);
    }

    /// Warns of each of these flags that was given.
    pub fn has_no_effect(&mut self, flags: &[&str], why: &str) {
        let given = flags.iter().filter(|long| self.flags.is_given(long));
        self.output.warnings.extend(given.map(|long| format!("--{long} has no effect: {why}")));
    }

    /// Ends the log of a search that has run to its end.
    pub fn finalize(&mut self) {
        self.section("Finalize");
        self.say("done");
    }

    pub fn write(&mut self, path: String, contents: impl Into<Vec<u8>>) {
        self.output.files.push((path, contents.into()));
    }

    /// Writes a result beside `--output-base`, whose own ending is dropped. A CSV goes to standard
    /// output if that is `-`; of several, the last does.
    pub fn write_result(&mut self, stem: &str, ending: &str, contents: String) {
        let base = self.flags.text("output-base");
        if base == "-" && ending.ends_with(".csv") {
            self.table = Some(contents);
        } else if base.ends_with(std::path::is_separator) {
            self.write(format!("{base}{stem}{ending}"), contents);
        } else {
            self.write(
                format!("{}{ending}", Path::new(base).with_extension("").display()),
                contents,
            );
        }
    }

    pub fn finish(mut self) -> Output {
        let log_path = self.flags.text("log-path").to_owned();
        if !log_path.is_empty() {
            self.write(log_path, self.log.clone());
        }
        Output { stdout: self.table.unwrap_or(self.log), ..self.output }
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
