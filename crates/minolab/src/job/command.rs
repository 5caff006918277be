//! The jobs without their types, as the interfaces list them.

use serde_json::{Value, json};

use super::{Visitor, each};
use crate::definition::{Job, Usage, UsualLimits};
use crate::options::{Interface, Param, Params};
use crate::shard::Long;

/// One of the usages of a job, with what an interface must know of that job.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// Its words, after `minolab`.
    pub name: &'static str,
    pub job: &'static str,
    pub usage: &'static Usage,
    pub usual_limits: UsualLimits,
    pub is_drawn: bool,
    pub is_long: bool,
    table: Option<&'static str>,
    params: fn() -> Params,
}

impl Command {
    pub fn of<J: Job>(is_long: bool) -> impl Iterator<Item = Command> {
        J::USAGES.iter().map(move |usage| Command {
            name: usage.command.unwrap_or(J::NAME),
            job: J::NAME,
            usage,
            usual_limits: J::USUAL_LIMITS,
            is_drawn: J::PICTURE.is_some(),
            is_long,
            table: J::TABLE,
            params: J::params,
        })
    }

    pub fn params(&self) -> Params {
        (self.usage.adjust)((self.params)())
    }

    fn to_json(self) -> Value {
        let param = |param: &Param| {
            let mut keys = json!(param);
            keys["help"] = param.help(Interface::Python).into();
            keys["is_required"] = param.default.is_none().into();
            keys
        };
        let Usage { about, python, doctest, returns, is_search, .. } = self.usage;
        json!({
            "name": self.name, "job": self.job, "about": about, "python": python,
            "doctest": doctest, "returns": returns, "is_search": is_search, "is_long": self.is_long,
            "time_limit": self.usual_limits.time_limit(None).map(|limit| limit.as_secs()),
            "table": self.table, "params": Vec::from_iter(self.params().iter().map(param)),
        })
    }
}

/// Every command with its options, from which Python's functions and the pages' forms are made.
pub fn commands() -> Value {
    struct Commands(Vec<Value>);

    impl Visitor for Commands {
        fn visit<J: Job>(&mut self) {
            self.0.extend(Command::of::<J>(false).map(Command::to_json));
        }

        fn visit_long<J: Long>(&mut self) {
            self.0.extend(Command::of::<J>(true).map(Command::to_json));
        }
    }

    let mut commands = Commands(Vec::new());
    each(&mut commands);
    commands.0.into()
}
