//! What a study must satisfy beyond the types of its keys.

use std::collections::BTreeSet;

use minolab_input::{Error, suggest};
use serde_json::json;

use super::place::Place;
use super::{File, Recruitment, Subjects};

pub const MOST_GAMES: usize = 200;
const MOST_CONDITIONS: usize = 50;
const MOST_PAGES: usize = 50;
const MOST_PARAMETERS: usize = 20;

pub fn file(file: &File, top: &Place) -> Result<(), Error> {
    top.key("title").require(!file.title.trim().is_empty(), "the title is empty")?;
    top.key("consent").require(!file.consent.trim().is_empty(), "the consent text is empty")?;
    recruitment(&file.recruitment, &top.key("recruitment"))?;
    design(file, top)?;

    let mut ids = BTreeSet::new();
    let stages =
        [("before", &file.before), ("after_game", &file.after_game), ("after", &file.after)];
    for (stage, pages) in stages {
        let message = format!("`{stage}` may have {MOST_PAGES} pages");
        top.key(stage).require(pages.len() <= MOST_PAGES, message)?;
        for (index, page) in pages.iter().enumerate() {
            page.check(&top.key(stage).key(index), &mut ids)?;
        }
    }
    for (exit, farewell) in &file.endings {
        let place = top.key("endings").key(json!(exit).as_str().unwrap_or_default()).key("url");
        let url = &farewell.url;
        let is_web = url.is_empty() || url.starts_with("https://") || url.starts_with("http://");
        place.require(is_web, "`url` must start with https:// or http://")?;
        let has_code = !url.contains("{code}") || !farewell.code.is_empty();
        place.require(has_code, "`url` has `{code}`, but this ending has no `code`")?;
    }
    Ok(())
}

fn recruitment(recruitment: &Recruitment, place: &Place) -> Result<(), Error> {
    let names = &recruitment.parameters;
    for (index, name) in names.iter().enumerate() {
        let place = place.key("parameters").key(index);
        column_name(name, &place)?;
        place.require(name != "link", "`link` is the parameter of personal links")?;
        place.require(!names[..index].contains(name), format!("`{name}` is listed twice"))?;
        place.require(
            index < MOST_PARAMETERS,
            format!("a study may keep {MOST_PARAMETERS} parameters"),
        )?;
    }
    match &recruitment.identifier {
        Some(name) if !names.contains(name) => {
            let hint = match names.is_empty() {
                true => "list it there".to_owned(),
                false => suggest(name, names.iter().map(String::as_str)),
            };
            let message = format!("`{name}` is not among the `parameters`; {hint}");
            return Err(place.key("identifier").error(message));
        }
        None if recruitment.require_identifier => {
            return Err(place.key("require_identifier").error("there is no `identifier`"));
        }
        _ => {}
    }
    place.range("abandon_after", recruitment.abandon_after, 1..=365 * 24 * 60 * 60)
}

fn design(file: &File, top: &Place) -> Result<(), Error> {
    let (design, place, conditions) = (&file.design, top.key("design"), file.conditions.len());
    top.key("conditions").require(
        (1..=MOST_CONDITIONS).contains(&conditions),
        format!("a study needs from 1 to {MOST_CONDITIONS} conditions"),
    )?;
    place.range("repeats", design.repeats, 1..=MOST_GAMES)?;
    let is_within = design.subjects == Subjects::Within;
    place.key("order").require(
        is_within || design.order.is_none(),
        "between subjects each person has one condition, so there is no `order`; remove it",
    )?;
    let games = file.practice.len() + design.repeats * if is_within { conditions } else { 1 };
    let message = format!("each participant would play {games} games; the limit is {MOST_GAMES}");
    place.key("repeats").require(games <= MOST_GAMES, message)
}

/// Checks a name that will head a column, and so must suit R and pandas.
pub fn column_name(name: &str, place: &Place) -> Result<(), Error> {
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    place.require(
        is_plain && (1..=40).contains(&name.len()),
        format!("`{name}` will name a column, so use up to 40 letters, digits and `_`"),
    )
}
