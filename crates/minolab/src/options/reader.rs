//! How an option's value is read.

use std::any::TypeId;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::param::Help;
use super::{Arg, Args, Kind, Literal, Param};
use crate::Error;

/// How one type of input is read, in every interface.
pub struct Reader<T> {
    pub(crate) takes: Takes,
    /// What a command's help calls the value, if it is not plain data.
    pub(crate) value: &'static str,
    /// The forms that a command takes and that Python takes, as sentences.
    pub(crate) in_shell: &'static str,
    pub(crate) in_python: &'static str,
    pub(crate) literal: Literal,
    pub(crate) read: fn(Arg) -> Result<T, Error>,
}

#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Plain(fn() -> Kind),
    /// By its type in `python/minolab/_types.py`.
    Input(&'static str),
}

impl<T> Reader<T> {
    /// The option that it reads. `meaning` is the field's doc comment.
    pub(crate) fn param(
        &self,
        name: &'static str,
        key: &'static str,
        meaning: &'static str,
    ) -> Param {
        let Reader { takes, value, in_shell, in_python, literal, .. } = *self;
        let kind = match takes {
            Takes::Plain(kind) => kind(),
            Takes::Input(hint) => Kind::Input(hint),
        };
        Param::new(name, key, kind, literal, Help { meaning, in_shell, in_python }).value(value)
    }

    /// An input whose type in Python is `hint`, and which is a file on a command line.
    pub(crate) const fn input(hint: &'static str, read: fn(Arg) -> Result<T, Error>) -> Reader<T> {
        let (takes, literal) = (Takes::Input(hint), Literal::NEVER);
        Reader { takes, value: "FILE", in_shell: "", in_python: "", literal, read }
    }

    /// A reader of the same forms that makes something else of them.
    pub(crate) const fn reading<U>(self, read: fn(Arg) -> Result<U, Error>) -> Reader<U> {
        let Reader { takes, value, in_shell, in_python, literal, .. } = self;
        Reader { takes, value, in_shell, in_python, literal, read }
    }
}

impl<T: DeserializeOwned + JsonSchema> Reader<T> {
    /// A switch, a number, a text, a choice or a list of those, as the type's schema has it.
    pub(crate) const PLAIN: Reader<T> = Reader {
        takes: Takes::Plain(Kind::of::<T>),
        value: "",
        ..Reader::input("", |arg| arg.plain())
    };
}

pub(crate) const TEXT_FILE: Reader<String> = Reader {
    in_shell: "Give its file, or -.",
    in_python: "Give its file, or its text.",
    ..Reader::input("Text", |arg| Ok(arg.source()?.into_text()))
};

/// A file that another option reads, through [`Param::or`](super::Param::or).
pub(crate) const FILE: Reader<()> = Reader::input("File", |_| Ok(()));

/// An option that can be read only together with others, through [`Unread::arg`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unread(pub(super) &'static str);

impl Unread {
    pub const fn reader(hint: &'static str) -> Reader<Unread> {
        Reader::input(hint, |arg| Ok(Unread(arg.param.name)))
    }

    pub fn arg<'a>(self, args: &'a Args) -> Arg<'a> {
        args.arg(self.0).expect("it had a value when it was read")
    }
}

impl Args<'_> {
    pub(crate) fn value<T: Clone + 'static>(
        &self,
        name: &str,
        reader: &Reader<T>,
    ) -> Result<Option<T>, Error> {
        let param = self.param(name);
        let id = (param.name, TypeId::of::<T>());
        if let Some(known) = self.values.borrow().get(&id) {
            return Ok(known.downcast_ref().cloned());
        }
        let Some(arg) = self.arg(name) else { return Ok(None) };
        let value = (reader.read)(arg).map_err(|error| error.about(param.key))?;
        // Only a file of boards makes several requests, and a copy of a large input is costly.
        if self.params().named("page").is_some() {
            self.values.borrow_mut().insert(id, Rc::new(value.clone()));
        }
        Ok(Some(value))
    }

    pub(crate) fn required<T: Clone + 'static>(
        &self,
        name: &str,
        reader: &Reader<T>,
    ) -> Result<T, Error> {
        self.value(name, reader)?.ok_or_else(|| self.missing(&[name]))
    }
}
