use super::{Json, Limits};

// Plain comments, since clap would show a doc comment as the command's own description.

// The flags of a search.
#[derive(Debug, clap::Args)]
pub struct Search {
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub limits: Limits,
}
