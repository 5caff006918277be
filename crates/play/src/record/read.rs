use minolab_input::{Error, Line, from_json, lines};
use minolab_search::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Checksum, Entry, FORMAT_VERSION, Fact, Header, json_line};
use crate::game::{LONGEST_GAME_MS, MOST_EVENTS};

/// The sound part of a recording.
#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Header,
    pub entries: Vec<Entry>,
    pub damage: Option<Damage>,
}

/// Where a recording stops being readable. All before it is used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Damage {
    /// The first line that is not used, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl Recording {
    /// Reads up to any damage, or to the budget's end. Only a header that cannot be read is an error.
    pub fn read(text: &str, budget: &Budget) -> Result<Recording, Error> {
        let mut recording =
            Recording { header: Header::read(text)?, entries: Vec::new(), damage: None };
        let (mut meter, mut memory) = (budget.meter(), budget.lease());
        let lines = (1..).zip(lines(text)).filter(|(_, line)| !line.is_blank()).skip(1);
        let lines = lines.take_while(|&(number, _)| {
            meter
                .tick()
                .and_then(|()| memory.resize(number.min(MOST_EVENTS) * size_of::<Entry>()))
                .is_ok()
        });
        recording.damage = recording.read_entries(lines).err();
        Ok(recording)
    }

    /// The text that [`Recording::read`] reads back.
    pub fn to_text(&self) -> String {
        let mut checksum = Checksum::default();
        let lines = self.entries.iter().map(|entry| checksum.line(*entry));
        [json_line(&self.header)].into_iter().chain(lines).collect()
    }

    fn read_entries<'a>(
        &mut self,
        lines: impl Iterator<Item = (usize, Line<'a>)>,
    ) -> Result<(), Damage> {
        let mut checksum = Checksum::default();
        // The line after the last checksum that held, and the entries up to it.
        let mut unchecked = None;
        for (line, text) in lines {
            let damage = |cause: &str| Damage { line, cause: cause.to_owned() };
            let entry: Entry = from_json(text.text).map_err(|error| damage(error.message()))?;
            let (first_line, sound) = *unchecked.get_or_insert((line, self.entries.len()));
            match self.entries.last() {
                Some(Entry { fact: Fact::End(_), .. }) => return Err(damage("it follows the end")),
                Some(last) if entry.ms < last.ms => return Err(damage("its time goes backwards")),
                _ if entry.ms > LONGEST_GAME_MS => return Err(damage("its time is past a day")),
                _ if self.entries.len() > MOST_EVENTS => {
                    return Err(damage(&format!("a game has at most {MOST_EVENTS} events")));
                }
                _ => {}
            }
            if checksum.add(&entry) != entry.check {
                self.entries.truncate(sound);
                let cause = format!("the inputs from here to line {line} fail their checksum");
                return Err(Damage { line: first_line, cause });
            }
            unchecked = unchecked.filter(|_| entry.check.is_none());
            self.entries.push(Entry { check: None, ..entry });
        }
        Ok(())
    }
}

impl Header {
    /// Reads the first line of a recording.
    #[doc(hidden)]
    pub fn read(text: &str) -> Result<Header, Error> {
        #[derive(Deserialize)]
        struct Version {
            minolab_recording: u32,
        }
        let line = lines(text).find(|line| !line.is_blank());
        let line = line.ok_or_else(|| Error::new("the recording is empty"))?;
        let version = from_json::<Version>(line.text).map_err(|error| {
            line.error(format!(
                "this is not the header of a minolab recording: {}",
                error.message()
            ))
        })?;
        match version.minolab_recording {
            FORMAT_VERSION => from_json(line.text),
            other => Err(line.error(format!(
                "this recording has format {other}, but this minolab reads only {FORMAT_VERSION}"
            ))),
        }
    }
}
