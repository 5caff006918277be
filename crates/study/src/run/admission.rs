//! Who may take part, and in which group.

use std::collections::BTreeMap;

use itertools::Itertools;
use minolab_search::Dice;

use super::Visit;
use crate::api::{Consent, Welcome};
use crate::file::GeneralLink;
use crate::store::{Participant, Pool};
use crate::{Database, Link, Refusal, Result, Version};

/// Characters in the value of a parameter.
const LONGEST_PARAMETER: usize = 200;

/// Someone who is about to be given a group.
#[derive(Debug)]
pub struct Entrant {
    pub pool: Pool,
    pub link: Option<Link>,
    pub parameters: BTreeMap<String, String>,
}

/// What the holder of a link sees first, unless the study is closed to them.
pub fn welcome(db: &Database, version: &Version, code: Option<&str>, now: i64) -> Result<Welcome> {
    let (file, link) = (&version.study.file, open_link(db, version, code, now)?);
    Ok(Welcome {
        title: file.title.clone(),
        version: version.number,
        consent: file.consent.clone(),
        pilot: link.is_some_and(|link| link.pilot),
        parameters: file.recruitment.parameters.clone(),
        identifier: file.recruitment.identifier.clone(),
    })
}

/// The link that `code` names, or none for the general link, if it can start a run now.
fn open_link(
    db: &Database,
    version: &Version,
    code: Option<&str>,
    now: i64,
) -> Result<Option<Link>> {
    let recruitment = &version.study.file.recruitment;
    let unknown = || {
        Refusal::Closed.because(
        "This link is not valid. Was all of it copied? A link for one person also ends if they withdraw.")
    };
    let link = code.map(|code| db.link(code)?.ok_or_else(unknown)).transpose()?;
    match &link {
        Some(link) => Refusal::Closed.unless(
            link.multiple || !db.is_link_used(&link.code)?,
            "This link has been used. To go on, open it in the browser where you began.",
        )?,
        None => Refusal::Closed.unless(
            recruitment.general_link != GeneralLink::Off,
            "This study is by invitation. Please use the link that you were sent.",
        )?,
    }
    if recruitment.places > 0 && !link.as_ref().is_some_and(|link| link.pilot) {
        let held: u32 = db.places_held(&version.study, Pool::Real, now)?.values().sum();
        Refusal::Closed.unless(held < recruitment.places, "This study has no places left.")?;
    }
    Ok(link)
}

/// Whether a recruiter failed to fill a value in, as with `{{%PROLIFIC_PID%}}`, `${e://Field/ID}`,
/// `%SURVEY_CODE%` or `[ID]`. Strangers would share it, and could withdraw each other's runs.
fn is_placeholder(value: &str) -> bool {
    value.starts_with(['{', '$', '%', '[', '<'])
}

/// Checks a consent, and stores nothing. Of the link's parameters, only those that the study names are kept.
pub fn admit(db: &Database, version: &Version, consent: Consent, now: i64) -> Result<Entrant> {
    let recruitment = &version.study.file.recruitment;
    let message = "The study has changed since this page was loaded. Please load it again.";
    Refusal::Conflict.unless(consent.version == version.number, message)?;
    let link = open_link(db, version, consent.link.as_deref(), now)?;
    let mut parameters = consent.parameters;
    parameters.values_mut().for_each(|value| *value = value.trim().to_owned());
    parameters.retain(|name, value| {
        recruitment.parameters.contains(name) && !value.is_empty() && !is_placeholder(value)
    });
    for (name, value) in &parameters {
        let message = format_args!("`{name}` may have {LONGEST_PARAMETER} characters.");
        Refusal::TooLarge.unless(value.chars().count() <= LONGEST_PARAMETER, message)?;
    }
    let identifier = recruitment.identifier.as_ref().and_then(|name| parameters.get(name));
    // A single-use link is the researcher's own choice of this person.
    let is_open = link.as_ref().is_none_or(|link| link.multiple && !link.pilot);
    if let Some(identifier) = identifier.filter(|_| is_open) {
        let message = "You have taken part in this study already, and cannot begin again.";
        Refusal::Closed.unless(!db.is_barred(identifier)?, message)?;
    }
    if let Some(name) = recruitment.identifier.as_ref().filter(|_| link.is_none()) {
        match identifier {
            Some(identifier) => Refusal::Closed.unless(
                recruitment.general_link == GeneralLink::Multiple
                    || !db.has_taken_part(identifier)?,
                "You have begun this study already. To go on, open it in the browser where you \
                 began, or ask the researcher for a link.",
            )?,
            None => Refusal::Closed.unless(
                !recruitment.require_identifier,
                format_args!(
                    "This link lacks your {name}. Please use the link that you were sent."
                ),
            )?,
        }
    }
    let pool = if link.as_ref().is_some_and(|link| link.pilot) { Pool::Pilot } else { Pool::Real };
    Ok(Entrant { pool, link, parameters })
}

/// Starts a run in one of the emptiest groups. The caller's transaction makes the count and the
/// assignment one act, so people who arrive together stay balanced.
pub fn enrol<'a>(
    db: &'a Database,
    version: &'a Version,
    token: String,
    entrant: Entrant,
    dice: &mut Dice,
    now: i64,
) -> Result<Visit<'a>> {
    let (study, Entrant { pool, link, parameters }) = (&version.study, entrant);
    let (groups, held) = (study.groups(), db.places_held(study, pool, now)?);
    let emptiest = groups.iter().min_set_by_key(|group| held.get(&group.name).unwrap_or(&0));
    let group = dice.pick(&emptiest);
    let identifier = study.file.recruitment.identifier.as_ref();
    let mut who = Participant {
        id: 0,
        token,
        version: version.number,
        pool,
        link,
        identifier: identifier.and_then(|name| parameters.get(name).cloned()),
        parameters,
        group: group.name.clone(),
        plan: study.plan(group, dice),
        step: 0,
        exit: None,
        reloads: 0,
        consented: now,
        seen: now,
        ended: None,
    };
    db.enrol(&mut who)?;
    let mut visit = Visit { db, study, who };
    visit.begin_step()?;
    Ok(visit)
}
