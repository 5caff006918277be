//! The study file: what a researcher writes, read and checked.

mod check;
mod games;
mod pages;
mod place;

use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_input::{Error, lines, reword};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::games::{Condition, Stack};
pub use self::pages::{Answers, Page, Question, QuestionKind};
use self::place::Place;
pub use crate::ending::{Exit, Farewell};

/// For each format from 1, the version of the rules that its games are played under. So a study that
/// is under way goes on as it began.
const RULES_OF_FORMAT: [u32; 2] = [1, 2];
const LARGEST_FILE: usize = 1 << 20;

/// Commented study files to start from, by name.
pub const EXAMPLES: [(&str, &str); 2] = [
    ("starter", include_str!("../../templates/starter.toml")),
    ("pytris", include_str!("../../templates/pytris.toml")),
];

/// A study that has passed every check.
#[derive(Clone, Debug)]
pub struct Study {
    pub(crate) text: String,
    pub(crate) file: File,
    pub(crate) practice: Vec<Condition>,
    pub(crate) conditions: Vec<Condition>,
}

/// The keys of the file. Comments and layout are gone, so equal files are the same study.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    minolab_study: u32,
    pub title: String,
    pub consent: String,
    #[serde(default)]
    pub recruitment: Recruitment,
    #[serde(default)]
    pub design: Design,
    #[serde(default)]
    game: toml::Table,
    #[serde(default)]
    practice: Vec<toml::Table>,
    conditions: Vec<toml::Table>,
    #[serde(default)]
    pub before: Vec<Page>,
    #[serde(default)]
    pub after_game: Vec<Page>,
    #[serde(default)]
    pub after: Vec<Page>,
    #[serde(default)]
    endings: BTreeMap<Exit, Farewell>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Recruitment {
    pub general_link: GeneralLink,
    pub parameters: Vec<String>,
    pub identifier: Option<String>,
    pub require_identifier: bool,
    /// With 0 there is no limit.
    pub places: u32,
    /// Seconds of silence after which a run gives up its place.
    pub abandon_after: u32,
}

impl Default for Recruitment {
    fn default() -> Recruitment {
        Recruitment {
            general_link: GeneralLink::Single,
            parameters: Vec::new(),
            identifier: None,
            require_identifier: false,
            places: 0,
            abandon_after: 30 * 60,
        }
    }
}

/// How often one person may use the study's plain address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GeneralLink {
    Single,
    Multiple,
    Off,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub subjects: Subjects,
    pub order: Option<Order>,
    pub repeats: usize,
    pub full_screen: bool,
}

impl Default for Design {
    fn default() -> Design {
        Design { subjects: Subjects::Within, order: None, repeats: 1, full_screen: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subjects {
    Between,
    Within,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    Fixed,
    Shuffled,
    #[default]
    LatinSquare,
}

impl Study {
    /// The latest format.
    pub(crate) const FORMAT: u32 = RULES_OF_FORMAT.len() as u32;

    pub fn read(text: &str) -> Result<Study, Error> {
        #[derive(Deserialize)]
        struct Format {
            minolab_study: u32,
        }
        if text.len() > LARGEST_FILE {
            return Err(Error::new(format!("a study file may have {} MiB", LARGEST_FILE >> 20)));
        }
        // With one line ending, a file that an editor has saved again is the same study.
        let text = lines(text).map(|line| line.text).join("\n") + "\n";
        let top = Place::top(&text);
        let format = from_toml::<Format>(&text)?.minolab_study;
        top.key("minolab_study").require(
            (1..=Study::FORMAT).contains(&format),
            format!(
                "this study has format {format}, but this minolab reads 1 to {}",
                Study::FORMAT
            ),
        )?;
        let file: File = from_toml(&text)?;
        check::file(&file, &top)?;
        let (practice, conditions) = games::read(&file, &top)?;
        Ok(Study { text, file, practice, conditions })
    }

    pub fn title(&self) -> &str {
        &self.file.title
    }

    /// The version of the rules under which its games are played.
    pub(crate) fn rules(&self) -> u32 {
        RULES_OF_FORMAT[self.file.minolab_study as usize - 1]
    }

    pub(crate) fn farewell(&self, exit: Exit) -> Farewell {
        let Farewell { text, code, url } =
            self.file.endings.get(&exit).cloned().unwrap_or_default();
        Farewell { text, url: url.replace("{code}", &code), code }
    }
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let message = reword(error.message()).unwrap_or_else(|| error.message().to_owned());
        Error::at(text, error.span().unwrap_or_default(), message)
    })
}
