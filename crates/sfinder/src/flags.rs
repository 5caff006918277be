//! Flags as solution-finder takes them: each has a value, and a short name may have two letters.

use itertools::Itertools;
use minolab_input::{Error, suggest};

/// A short name, a long name, and the default, which is empty if there is none.
pub type Flag = (&'static str, &'static str, &'static str);

/// The flags that take every word up to the next flag.
const MANY_VALUED: [&str; 4] = ["tetfu", "patterns", "operate", "num"];

pub struct Flags {
    known: Vec<Flag>,
    /// Long names and their values. The first value of a name counts.
    given: Vec<(&'static str, String)>,
}

pub fn help(command: &str, known: &[Flag]) -> String {
    let line = |(short, long, default): &Flag| {
        let default =
            if default.is_empty() { String::new() } else { format!("default: {default}") };
        format!("  {:>3}, --{long:16}{default}", format!("-{short}")).trim_end().to_owned()
    };
    format!(
        "usage: minolab sfinder {command} [FLAG VALUE]...\n{}\n",
        known.iter().map(line).join("\n")
    )
}

impl Flags {
    pub fn parse(known: Vec<Flag>, args: &[impl AsRef<str>]) -> Result<Flags, Error> {
        let is_flag = |arg: &&str| {
            arg.trim_start_matches('-').starts_with(char::is_alphabetic) && arg.starts_with('-')
        };
        let longs = known.iter().map(|flag| format!("--{}", flag.1)).collect_vec();
        let (mut given, mut args) = (Vec::new(), args.iter().map(AsRef::as_ref).peekable());
        while let Some(arg) = args.next() {
            if !is_flag(&arg) {
                return Err(Error::new(format!(
                    "`{arg}` follows no flag; put quotes round a value that has spaces"
                )));
            }
            let (name, attached) =
                arg.split_once('=').map_or((arg, None), |(name, value)| (name, Some(value)));
            let bare = name.trim_start_matches('-');
            let unknown = || {
                Error::new(format!(
                    "`{name}` is not a flag of this command; {}",
                    suggest(name, longs.iter().map(String::as_str))
                ))
            };
            let &(_, long, _) =
                known.iter().find(|flag| bare == flag.0 || bare == flag.1).ok_or_else(unknown)?;
            let value = attached.or_else(|| args.next_if(|arg| !is_flag(arg)));
            given.push((
                long,
                value.ok_or_else(|| Error::new(format!("`{name}` needs a value")))?.to_owned(),
            ));
            while let Some(more) = args.next_if(|arg| MANY_VALUED.contains(&long) && !is_flag(arg))
            {
                given.push((long, more.to_owned()));
            }
        }
        Ok(Flags { known, given })
    }

    /// Adds the flags of a fumen's comment, where none was given. A leading number is the lines to
    /// clear, a quiz is the pattern, and a comment that does not parse is no flags at all.
    pub fn add_comment(&mut self, comment: &str) {
        let comment = comment.trim();
        let words = match comment.chars().next() {
            _ if comment.starts_with("#Q=") => vec!["--patterns", comment],
            Some('0'..='9') => {
                ["--clear-line"].into_iter().chain(comment.split_whitespace()).collect()
            }
            _ => comment.split_whitespace().collect(),
        };
        let added =
            Flags::parse(self.known.clone(), &words).map(|flags| flags.given).unwrap_or_default();
        let added = added.into_iter().filter(|(long, _)| !self.is_given(long)).collect_vec();
        self.given.extend(added);
    }

    pub fn is_given(&self, long: &str) -> bool {
        self.given.iter().any(|(name, _)| *name == long)
    }

    pub fn values(&self, long: &str) -> Vec<&str> {
        self.given
            .iter()
            .filter(|(name, _)| *name == long)
            .map(|(_, value)| value.as_str())
            .collect()
    }

    /// The value given, or else the default.
    pub fn text(&self, long: &str) -> &str {
        let default = self.known.iter().find(|flag| flag.1 == long).map_or("", |flag| flag.2);
        self.values(long).first().copied().unwrap_or(default).trim()
    }

    /// A whole number, or nothing for a negative one.
    pub fn limit(&self, long: &str) -> Result<Option<usize>, Error> {
        let number: i32 = self
            .text(long)
            .parse()
            .map_err(|_| self.wrong(long, "it must be a whole number within ±2^31"))?;
        Ok(number.try_into().ok())
    }

    pub fn count(&self, long: &str) -> Result<usize, Error> {
        self.limit(long)?.ok_or_else(|| self.wrong(long, "it must not be negative"))
    }

    pub fn yes(&self, long: &str) -> Result<bool, Error> {
        let yes = "yes y true t on ok use allow enable visible";
        self.choice(long, &[(yes, true), ("no n false f off ng avoid disable hidden", false)])
    }

    /// The meaning of the value, among meanings that each have some names, in any case.
    pub fn choice<T: Copy>(&self, long: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let found = choices.iter().find(|(names, _)| {
            names.split(' ').any(|name| name.eq_ignore_ascii_case(self.text(long)))
        });
        let names = || choices.iter().filter_map(|(names, _)| names.split(' ').next()).join(", ");
        found
            .map(|choice| choice.1)
            .ok_or_else(|| self.wrong(long, &format!("use one of {}", names())))
    }

    pub fn wrong(&self, long: &str, advice: &str) -> Error {
        Error::new(format!("--{long} is `{}`, but {advice}", self.text(long)))
    }
}
