//! All jobs behind one trait, for programs that take them as JSON.
//!
//! ```
//! use minolab::job::{self, Job};
//! use minolab::{Control, Verdict, tetris};
//!
//! let json = r#"{"puzzle": {"width": 4, "queue": "LLJJ"}}"#;
//! let request: tetris::SolveRequest = job::read_request(json)?;
//! assert_eq!(tetris::SolveRequest::NAME, "tetris solve");
//! assert_eq!(request.run(&Control::new())?.verdict, Verdict::Yes);
//! # Ok::<(), minolab::Error>(())
//! ```

mod command;
mod list;
mod visitor;

use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

#[doc(hidden)]
pub use command::{Command, commands};
pub use list::{GROUPS, each};
pub use visitor::Visitor;

use crate::Error;
pub use crate::definition::{Job, UsualLimits};
#[doc(hidden)]
pub use crate::definition::{Listing, Row, Status, Text, Usage, with_stop};

/// Reads a request from JSON. An error names the line and the key.
pub fn read_request<J: Job>(json: &str) -> Result<J, Error> {
    let request: J = minolab_input::from_json(json)?;
    request.check_ranges().map(|()| request)
}

/// The JSON Schemas of every job: `{NAME: {"request": SCHEMA, "report": SCHEMA}}`. Each schema
/// stands alone. A request's says what is read, and a report's what is written.
pub fn schemas() -> Value {
    struct Schemas(Map<String, Value>);

    impl Visitor for Schemas {
        fn visit<J: Job>(&mut self) {
            let settings = SchemaSettings::draft2020_12;
            let read = SchemaGenerator::new(settings().for_deserialize());
            let written = SchemaGenerator::new(settings().for_serialize());
            let request = read.into_root_schema_for::<J>();
            let report = written.into_root_schema_for::<J::Report>();
            self.0.insert(J::NAME.to_owned(), json!({"request": request, "report": report}));
        }
    }

    let mut schemas = Schemas(Map::new());
    each(&mut schemas);
    schemas.0.into()
}
