use minolab_clear::build::Build;
use minolab_clear::glue::readings;
use minolab_search::Budget;
use minolab_tetris::fumen::{MOST_PAGES, Page, encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::read::{FUMENS, decode_all};
use super::{ShowRequest, SkippedPage, Skips, retouch, show, skip_warnings};
use crate::definition::{Draw, Job, Status, Text, Usage};
use crate::options::{Params, request};
use crate::pc::Rules;
use crate::{Control, Error, Picture, Stop};

/// A way to make fumens from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edit {
    /// A fumen for each page.
    Split,
    /// One fumen of all the pages.
    Join,
    /// Each in a mirror, with L and J swapped, and S and Z.
    Mirror,
    /// For each coloured page, a fumen with a piece a page for each way to play it.
    Glue,
    /// For each fumen with a piece a page, one coloured page.
    Unglue,
    /// Each with the field of some pages in grey.
    Grey,
    /// Each with new comments on some pages.
    Comment,
}

/// Asks for an edit of some fumens.
#[request]
#[derive(PartialEq, Eq)]
pub struct EditRequest {
    /// What to do.
    pub edit: Edit,
    /// The fumens.
    #[option(read = FUMENS, positional, repeated)]
    pub fumens: Vec<String>,
    /// The moves by which glued pieces must be playable.
    #[option(flatten, default, without = ["hold"])]
    pub rules: Rules,
    /// The pages of each fumen to change, from 1. By default, all.
    #[option(default, flag = "page", commas, value = "N")]
    pub pages: Vec<usize>,
    /// One comment for all those pages, or one for each in turn.
    #[option(default, flag = "comment", alias = "comments", short = 'm', hyphens, value = "TEXT")]
    pub comments: Vec<String>,
}

/// The options of an edit that makes no moves, and has none of its own.
fn bare(params: Params, edit: &str) -> Params {
    params.with("edit", edit).without(["edit", "drop", "kicks", "pages", "comments"])
}

impl EditRequest {
    /// A request under SRS with soft drop.
    pub fn new(edit: Edit, fumens: Vec<String>) -> EditRequest {
        EditRequest::with(edit, fumens)
    }
}

/// The fumens made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EditReport {
    /// Each as `v115@…`.
    pub fumens: Vec<String>,
    /// Whether the search ran to its end. If not, counts are lower bounds.
    pub complete: bool,
    /// The limit that ended it early.
    pub stopped: Option<Stop>,
    /// The pages that `glue` cannot read as pieces.
    #[serde(default)]
    pub skipped: Vec<SkippedPage>,
}

impl EditReport {
    /// Every page of the fumens made.
    pub fn picture(&self) -> Result<Picture, Error> {
        Ok(show(&ShowRequest::new(self.fumens.clone()))?.gallery()?.picture())
    }
}

/// Makes fumens from others.
pub fn edit(request: &EditRequest, control: &Control) -> Result<EditReport, Error> {
    let budget = Budget::new(control);
    let (mut given, reach) = (decode_all(&request.fumens)?, request.rules.reach(&budget)?);
    let mut made: Vec<Vec<Page>> = Vec::new();
    let mut skips = Skips::default();
    match request.edit {
        Edit::Split => made.extend(given.into_iter().flatten().map(|page| vec![page])),
        Edit::Join => made.extend((!given.is_empty()).then(|| given.concat())),
        Edit::Mirror => {
            made.extend(given.iter().map(|pages| pages.iter().map(Page::mirrored).collect()))
        }
        Edit::Glue => {
            for (fumen, pages) in (1..).zip(&given) {
                for (number, page) in (1..).zip(pages) {
                    let readings = readings(&page.stamped(), &reach, &budget)
                        .map_err(|error| error.within(format!("page {number}")));
                    let readings = skips.read((fumen, number), readings).unwrap_or_default();
                    made.extend(readings.iter().map(Build::pages));
                }
            }
        }
        Edit::Grey => {
            retouch::grey(&mut given, &request.pages)?;
            made = given;
        }
        Edit::Comment => {
            retouch::comment(&mut given, &request.pages, &request.comments)?;
            made = given;
        }
        Edit::Unglue => {
            for (number, pages) in (1..).zip(&given) {
                let build = Build::of_pages(pages, &reach)
                    .map_err(|error| error.within(format!("fumen {number}")))?;
                made.push(vec![Page {
                    comment: pages[0].comment.clone(),
                    ..Page::new(build.painted())
                }]);
            }
        }
    }
    if made.iter().any(|pages| pages.len() > MOST_PAGES) {
        return Err(Error::new(format!("the result is past the limit of {MOST_PAGES} pages")));
    }
    let stopped = budget.stopped();
    Ok(EditReport {
        fumens: made.iter().map(|pages| encode(pages)).collect(),
        complete: stopped.is_none(),
        stopped,
        skipped: skips.finish(!made.is_empty() || stopped.is_some())?,
    })
}

impl Job for EditRequest {
    const NAME: &str = "fumen edit";
    const USAGES: &[Usage] = &[
        Usage {
            command: Some("fumen split"),
            about: "Make a fumen of each page.",
            example: "\
Example:
  minolab fumen split v115@vhFRQJUGJKJJvMJTNJGBJ",
            python: "fumen.split(fumens)",
            doctest: r#"
>>> len(split("v115@vhBRQJUGJ").fumens)
2"#,
            adjust: |params| bare(params, "split"),
            ..Usage::INSTANT
        },
        Usage {
            command: Some("fumen join"),
            about: "Make one fumen of all the pages.",
            example: "\
Example:
  minolab fumen join v115@vhARQJ v115@vhAUGJ",
            python: "fumen.join(fumens)",
            doctest: r#"
>>> join(split("v115@vhBRQJUGJ").fumens).fumens
['v115@vhBRQJUGJ']"#,
            adjust: |params| bare(params, "join"),
            ..Usage::INSTANT
        },
        Usage {
            command: Some("fumen mirror"),
            about: "Mirror each fumen, with L and J swapped, and S and Z.",
            example: "\
Example:
  minolab fumen mirror v115@vhFRQJUGJKJJvMJTNJGBJ",
            python: "fumen.mirror(fumens)",
            doctest: r#"
>>> mirror(mirror("v115@vhBRQJUGJ").fumens).fumens
['v115@vhBRQJUGJ']"#,
            adjust: |params| bare(params, "mirror"),
            ..Usage::INSTANT
        },
        Usage {
            command: Some("fumen glue"),
            about: "Turn a coloured page into a piece a page, once for each way to play it.",
            example: "\
Example:
  minolab fumen unglue v115@vhFRQJUGJKJJvMJTNJGBJ | minolab fumen glue -",
            python: "fumen.glue(fumens)",
            doctest: r#"
>>> len(show(glue(unglue("v115@vhBRQJUGJ").fumens).fumens).pages)
2"#,
            adjust: |params| params.with("edit", "glue").without(["edit", "pages", "comments"]),
            ..Usage::SEARCH
        },
        Usage {
            command: Some("fumen unglue"),
            about: "Turn a piece a page into one coloured page.",
            example: "\
Example:
  minolab fumen unglue v115@vhFRQJUGJKJJvMJTNJGBJ",
            python: "fumen.unglue(fumens)",
            doctest: r#"
>>> len(show(unglue("v115@vhBRQJUGJ").fumens).pages)
1"#,
            adjust: |params| bare(params, "unglue"),
            ..Usage::INSTANT
        },
        Usage {
            command: Some("fumen grey"),
            about: "Turn the field of some pages grey.",
            example: "\
Example:
  minolab fumen unglue v115@vhFRQJUGJKJJvMJTNJGBJ | minolab fumen grey - --page 1",
            python: "fumen.grey(fumens)",
            doctest: r#"
>>> show(grey(unglue("v115@vhARQJ").fumens).fumens).pages[0]["board"]
['...####...']"#,
            adjust: |params| {
                params.with("edit", "grey").without(["edit", "drop", "kicks", "comments"])
            },
            ..Usage::INSTANT
        },
        Usage {
            command: Some("fumen comment"),
            about: "Set the comments of some pages.",
            example: "\
Example:
  minolab fumen comment v115@vhBRQJUGJ --page 2 --comment 'Then the Z'",
            python: "fumen.comment(fumens)",
            doctest: r#"
>>> show(comment("v115@vhARQJ", comments="First the I").fumens).pages[0]["comment"]
'First the I'"#,
            adjust: |params| {
                params.with("edit", "comment").needs("comments").without(["edit", "drop", "kicks"])
            },
            ..Usage::INSTANT
        },
    ];
    const PICTURE: Draw<Self> = Some(|_, report| report.picture());
    const TABLE: Option<&str> = Some("fumens");
    type Report = EditReport;

    fn run(&self, control: &Control) -> Result<EditReport, Error> {
        edit(self, control)
    }

    fn warnings(&self, report: &EditReport) -> Vec<String> {
        let cut = report.stopped.map(|stop| format!("{stop}; there may be more readings"));
        skip_warnings(&report.skipped).chain(cut).collect()
    }

    fn status(&self, report: &EditReport) -> Status {
        Status::answered_if(report.complete)
    }

    fn describe(&self, report: &EditReport, out: &mut Text) -> Result<(), Error> {
        out.lines(&report.fumens);
        Ok(())
    }
}
