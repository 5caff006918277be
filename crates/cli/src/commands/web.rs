use std::net::{Ipv4Addr, TcpListener};

use serde_json::json;

use crate::door::{Failure, Json, Outcome, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab web --port 8080

Only this machine can connect. Searches run in the browser.")]
pub struct Args {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 4747)]
    port: u16,
    #[command(flatten)]
    json: Json,
}

impl Args {
    pub fn run(self) -> Outcome {
        if !minolab_pages::is_built() {
            return Err(Failure::new(minolab_pages::NOT_BUILT));
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            Failure::new(format!("cannot listen on port {}: {error}; try --port 0", self.port))
        })?;
        let url = format!("http://{}/", listener.local_addr()?);
        self.json.print(&json!({ "url": url }), |out| {
            writeln!(out, "The workbench is at {url} (Ctrl-C stops it)")
        })?;
        minolab_pages::serve(listener)?;
        Ok(Status::Answered)
    }
}
