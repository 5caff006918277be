//! The jobs with their types erased, so that one body of code serves them all.

use std::io::{self, BufWriter, Write};
use std::sync::LazyLock;

use minolab::job::{self, Command, Job, Listing, Row, Status, Text, Visitor};
use minolab::options::Args;
use minolab::shard::{self, Long, Part};
use minolab::{Control, Error, Picture};

use crate::door::{Done, Failure, Limits, Shards};

/// A command, and how to run its job.
#[derive(Clone, Copy)]
pub struct Listed {
    pub command: Command,
    pub read: fn(&Args) -> Result<Box<dyn Question>, Error>,
    pub merge: Option<Merge>,
}

type Merge = fn(&[Part], &Control) -> Result<Box<dyn Answer>, Error>;

pub fn listed() -> &'static [Listed] {
    struct List(Vec<Listed>);

    impl Visitor for List {
        fn visit<J: Job>(&mut self) {
            let read = |args: &Args| Ok(Box::new(Whole::<J>(args.read()?)) as Box<dyn Question>);
            self.0.extend(Command::of::<J>(false).map(|command| Listed {
                command,
                read,
                merge: None,
            }));
        }

        fn visit_long<J: Long>(&mut self) {
            let read = |args: &Args| Ok(Box::new(Split::<J>(args.read()?)) as Box<dyn Question>);
            let merge: Merge = |parts, control| {
                let (request, report) = shard::merge::<J>(parts, control)?;
                Ok(Box::new(Answered { request, report }))
            };
            self.0.extend(Command::of::<J>(true).map(|command| Listed {
                command,
                read,
                merge: Some(merge),
            }));
        }
    }

    static LIST: LazyLock<List> = LazyLock::new(|| {
        let mut list = List(Vec::new());
        job::each(&mut list);
        list
    });
    &LIST.0
}

/// A request.
pub trait Question {
    fn answer(
        self: Box<Self>,
        limits: &Limits,
        shards: &Shards,
    ) -> Result<Done<Box<dyn Answer>>, Failure>;
}

struct Whole<J>(J);

impl<J: Job> Question for Whole<J> {
    fn answer(
        self: Box<Self>,
        limits: &Limits,
        _: &Shards,
    ) -> Result<Done<Box<dyn Answer>>, Failure> {
        let report = self.0.run(&limits.start()?.control)?;
        Ok(Done::Whole(Box::new(Answered { request: self.0, report })))
    }
}

struct Split<J>(J);

impl<J: Long> Question for Split<J> {
    fn answer(
        self: Box<Self>,
        limits: &Limits,
        shards: &Shards,
    ) -> Result<Done<Box<dyn Answer>>, Failure> {
        Ok(match shards.run(&self.0, limits)? {
            Done::Whole(report) => Done::Whole(Box::new(Answered { request: self.0, report })),
            Done::Shard(status) => Done::Shard(status),
        })
    }
}

/// A request with its report. The methods are those of [`Job`].
pub trait Answer {
    fn status(&self) -> Status;
    fn warnings(&self) -> Vec<String>;
    fn text(&self, listing: Listing) -> Result<String, Error>;
    /// JSON comes a few bytes at a time, too few for a call through `dyn Write` for each.
    fn write_json(&self, out: &mut BufWriter<&mut dyn Write>) -> io::Result<()>;
    fn picture(&self) -> Result<Option<Picture>, Error>;
    fn row(&self) -> Row;
    fn file(&mut self, option: &str) -> Result<Option<String>, Error>;
}

pub struct Answered<J: Job> {
    pub request: J,
    pub report: J::Report,
}

impl<J: Job> Answer for Answered<J> {
    fn status(&self) -> Status {
        self.request.status(&self.report)
    }

    fn warnings(&self) -> Vec<String> {
        self.request.warnings(&self.report)
    }

    fn text(&self, listing: Listing) -> Result<String, Error> {
        let mut text = Text(String::new(), listing);
        self.request.describe(&self.report, &mut text).map(|()| text.0)
    }

    fn write_json(&self, out: &mut BufWriter<&mut dyn Write>) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &self.report)?)
    }

    fn picture(&self) -> Result<Option<Picture>, Error> {
        self.request.picture(&self.report)
    }

    fn row(&self) -> Row {
        self.request.row(&self.report)
    }

    fn file(&mut self, option: &str) -> Result<Option<String>, Error> {
        self.request.file(option, &mut self.report)
    }
}
