use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::JsValue;

/// Why a call was refused. It is thrown as JSON.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Fault {
    /// The cause.
    pub message: String,
    /// The key, line and column at fault, as the command line prints them. It may be empty.
    pub place: String,
    /// The key of the request that is at fault, if one alone is.
    pub key: Option<&'static str>,
    /// The text before the fault, the fault, and the text after it.
    pub excerpt: Option<Box<[String; 3]>>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), place: String::new(), key: None, excerpt: None }
    }
}

impl From<minolab::Error> for Fault {
    fn from(error: minolab::Error) -> Fault {
        let (whole, message) = (error.to_string(), error.message().to_owned());
        let place = whole.strip_suffix(&message).unwrap_or_default().trim_end_matches(": ");
        let excerpt = error.excerpt().map(|(line, span)| {
            let parts = [&line[..span.start], &line[span.clone()], &line[span.end..]];
            Box::new(parts.map(str::to_owned))
        });
        Fault { place: place.to_owned(), message, key: error.key(), excerpt }
    }
}

impl From<minolab_input::Error> for Fault {
    fn from(error: minolab_input::Error) -> Fault {
        minolab::Error::from(error).into()
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> JsValue {
        serde_json::to_string(&fault).expect("a fault is plain data").into()
    }
}
