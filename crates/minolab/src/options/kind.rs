//! What kind of value an option takes.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

/// What an option takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case", tag = "is", content = "of")]
pub enum Kind {
    Switch,
    Whole,
    Number,
    Text,
    Choice(Vec<Choice>),
    List(Box<Kind>),
    /// A value with a reader of its own, by its type in Python.
    Input(&'static str),
}

/// One of the words among which an option chooses.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub name: String,
    pub help: String,
}

impl Kind {
    pub(crate) fn of<T: JsonSchema>() -> Kind {
        let settings = SchemaSettings::default().with(|them| them.inline_subschemas = true);
        Kind::of_schema(T::json_schema(&mut SchemaGenerator::new(settings)).as_value())
    }

    fn of_schema(schema: &Value) -> Kind {
        let text = |value: &Value| value.as_str().unwrap_or_default().replace('\n', " ");
        let choice =
            |one: &Value| Choice { name: text(&one["const"]), help: text(&one["description"]) };
        match (schema["type"].as_str(), schema["oneOf"].as_array()) {
            (_, Some(choices)) => Kind::Choice(choices.iter().map(choice).collect()),
            (Some("boolean"), _) => Kind::Switch,
            (Some("integer"), _) => Kind::Whole,
            (Some("number"), _) => Kind::Number,
            (Some("array"), _) => Kind::List(Box::new(Kind::of_schema(&schema["items"]))),
            _ => Kind::Text,
        }
    }

    /// The kind of a list's items, or else this kind.
    pub fn item(&self) -> &Kind {
        if let Kind::List(item) = self { item } else { self }
    }
}

/// When a word of a command line is the text itself, and not the name of a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal {
    /// What errors call such a word, if not by its flag.
    pub called: Option<&'static str>,
    /// It is also told whether a file has that name.
    pub is: fn(&str, bool) -> bool,
}

impl Literal {
    pub const NEVER: Literal = Literal::when(|_, _| false);
    pub const ALWAYS: Literal = Literal::when(|_, _| true);
    pub const FUMEN: Literal = Literal {
        called: Some("the fumen"),
        is: |word, exists| !exists && (word.contains('@') || word.contains("://")),
    };

    pub const fn when(is: fn(&str, bool) -> bool) -> Literal {
        Literal { called: None, is }
    }
}
