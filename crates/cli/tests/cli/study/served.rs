//! A real server on a free port, and browsers for it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;

use crate::scratch::Scratch;

pub const SERVE: [&str; 8] =
    ["study", "serve", "study.toml", "--db", "study.db", "--port", "0", "--json"];

pub struct Served {
    child: Child,
    pub about: Value,
}

#[derive(Clone)]
pub struct Browser {
    agent: Agent,
    api: String,
    pub token: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub bytes: Vec<u8>,
    pub json: Value,
}

impl Served {
    pub fn start(scratch: &Scratch, study: &str) -> Served {
        scratch.write("study.toml", study);
        Served::by(Command::new(env!("CARGO_BIN_EXE_minolab")).args(SERVE), scratch)
    }

    pub fn by(command: &mut Command, scratch: &Scratch) -> Served {
        command.current_dir(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Served { child, about: serde_json::from_str(&line).expect("the server did not start") }
    }

    pub fn with_token(&self, token: &str) -> Browser {
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let api = format!("{}api", self.about["url"].as_str().unwrap());
        Browser { agent, api, token: token.to_owned() }
    }

    pub fn browser(&self, number: usize) -> Browser {
        self.with_token(&format!("{number:032x}"))
    }

    pub fn researcher(&self) -> Browser {
        self.with_token(self.about["secret"].as_str().unwrap())
    }
}

/// On Unix this is SIGKILL.
impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Browser {
    pub fn try_send(&self, method: &str, path: &str, body: &str) -> Result<Reply, ureq::Error> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}/{path}", self.api))
            .header("authorization", format!("Bearer {}", self.token));
        let mut response = self.agent.run(request.body(body).unwrap())?;
        let bytes = response.body_mut().read_to_vec()?;
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Reply { status: response.status().as_u16(), bytes, json })
    }

    pub fn send(&self, method: &str, path: &str) -> Reply {
        self.try_send(method, path, "").unwrap()
    }

    pub fn put(&self, path: &str, body: &Value) -> Reply {
        self.try_send("PUT", path, &body.to_string()).unwrap()
    }

    pub fn run(&self) -> Value {
        self.send("GET", "run").ok()
    }

    pub fn join(&self, mut consent: Value) -> Reply {
        consent["version"] = self.send("GET", "study").json["version"].as_u64().unwrap_or(1).into();
        self.put("run", &consent)
    }

    pub fn answer(&self, step: u32, answers: Value) -> Reply {
        self.put(&format!("run/steps/{step}/answers"), &answers)
    }

    pub fn upload(&self, step: u32, number: u32, batch: &Value) -> Reply {
        self.put(&format!("run/steps/{step}/batches/{number}"), batch)
    }

    /// Takes the small study from its first page up to its last.
    pub fn play_through(&self) {
        self.answer(0, json!({ "adult": "Yes", "age": 30 })).ok();
        let mut game = tap(100, "hard-drop");
        (game["until_ms"], game["last"]) = (json!(5000), json!(true));
        for step in [1, 2, 4] {
            self.upload(step, 0, &game).ok();
            if step > 1 {
                self.answer(step + 1, json!({ "fun": step })).ok();
            }
        }
    }
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.json);
        self.json
    }

    #[track_caller]
    pub fn assert_refused(self, status: u16, words: &str) {
        let says = self.json["error"].as_str().is_some_and(|error| error.contains(words));
        assert!(self.status == status && says, "{} {}", self.status, self.json);
    }
}

/// A batch with one press at `ms`, and its release a millisecond later.
pub fn tap(ms: u32, button: &str) -> Value {
    let inputs = [(ms, "press"), (ms + 1, "release")];
    let inputs = inputs.map(|(ms, action)| json!({ "ms": ms, "input": { action: button } }));
    json!({ "inputs": inputs, "until_ms": ms + 1 })
}
