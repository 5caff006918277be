//! Calls by name, with JSON in and out.

use minolab::job::Job;
use minolab::{Control, Picture};
use minolab_input::from_json;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Fault;

/// The calls and pictures that one section of the site may ask for.
pub trait Section {
    fn register(registry: &mut impl Registry);
}

/// A visitor with which a [`Section`] registers all that it offers. One kind runs the entry of a
/// given name, and another collects the schemas of all.
pub trait Registry {
    /// A call that answers with data.
    fn call<Ask: DeserializeOwned + JsonSchema, Answer: Serialize + JsonSchema>(
        &mut self,
        name: &str,
        answer: impl FnOnce(Ask, &Control) -> Result<Answer, Fault>,
    );

    /// A call that answers with a picture.
    fn picture<Ask: DeserializeOwned + JsonSchema>(
        &mut self,
        name: &str,
        draw: impl FnOnce(Ask) -> Result<Picture, Fault>,
    );

    /// A job of the facade, under its own name. It answers with its report and its warnings.
    fn job<J: Job>(&mut self) {
        self.call(J::NAME, |request: J, control| {
            let report = request.run(control)?;
            Ok(Warned { warnings: request.warnings(&report), report })
        });
    }

    /// The same, and the picture of its report.
    fn drawn_job<J: Job>(&mut self) {
        self.job::<J>();
        self.picture(J::NAME, |Answered { request, report }: Answered<J, J::Report>| {
            request.picture(&report)?.ok_or_else(|| Fault::new("this job has no picture"))
        });
    }
}

/// A search's report, and a sentence for each thing in it that its user could overlook.
#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Warned<Report> {
    pub report: Report,
    pub warnings: Vec<String>,
}

/// A request and its report.
#[derive(Deserialize, JsonSchema)]
#[schemars(inline)]
struct Answered<Request, Report> {
    request: Request,
    report: Report,
}

/// Answers the call `name` of a section.
pub fn call<S: Section>(name: &str, ask: &str, control: &Control) -> Result<String, Fault> {
    let mut caller = Caller { name, ask, control, answer: Err(unknown(name)) };
    S::register(&mut caller);
    caller.answer
}

/// Draws the picture `name` of a section.
pub fn draw<S: Section>(name: &str, ask: &str) -> Result<Picture, Fault> {
    let mut painter = Painter { name, ask, picture: Err(unknown(name)) };
    S::register(&mut painter);
    painter.picture
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

fn unknown(name: &str) -> Fault {
    Fault::new(format!("this page has no `{name}`"))
}

/// Reads what was asked. Its JSON is the page's and not the user's, so no place in it is named.
fn read<Ask: DeserializeOwned>(ask: &str) -> Result<Ask, Fault> {
    from_json(ask).map_err(|error| Fault::new(error.message()))
}

struct Caller<'a> {
    name: &'a str,
    ask: &'a str,
    control: &'a Control,
    answer: Result<String, Fault>,
}

impl Registry for Caller<'_> {
    fn call<Ask: DeserializeOwned, Answer: Serialize>(
        &mut self,
        name: &str,
        answer: impl FnOnce(Ask, &Control) -> Result<Answer, Fault>,
    ) {
        if name == self.name {
            self.answer = read(self.ask).and_then(|ask| Ok(json(&answer(ask, self.control)?)));
        }
    }

    fn picture<Ask>(&mut self, _: &str, _: impl FnOnce(Ask) -> Result<Picture, Fault>) {}
}

struct Painter<'a> {
    name: &'a str,
    ask: &'a str,
    picture: Result<Picture, Fault>,
}

impl Registry for Painter<'_> {
    fn call<Ask, Answer>(
        &mut self,
        _: &str,
        _: impl FnOnce(Ask, &Control) -> Result<Answer, Fault>,
    ) {
    }

    fn picture<Ask: DeserializeOwned>(
        &mut self,
        name: &str,
        draw: impl FnOnce(Ask) -> Result<Picture, Fault>,
    ) {
        if name == self.name {
            self.picture = read(self.ask).and_then(draw);
        }
    }
}
