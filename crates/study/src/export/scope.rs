//! What an export holds: whose data, in which tables.

use serde::Deserialize;

use crate::store::Pool;

/// Whose data to export besides that of real participants.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    pub pilots: bool,
    /// Unless this is given, bots are left out once a person has taken part.
    pub no_simulated: Option<bool>,
}

impl Selection {
    pub(super) fn takes(self, pool: Pool, has_people: bool) -> bool {
        match pool {
            Pool::Real => true,
            Pool::Pilot => self.pilots,
            Pool::Simulated => !self.no_simulated.unwrap_or(has_people),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Participants,
    Games,
    Pieces,
    Events,
    Dictionary,
}

pub const LEVELS: [(Level, &str); 5] = [
    (Level::Participants, "participants"),
    (Level::Games, "games"),
    (Level::Pieces, "pieces"),
    (Level::Events, "events"),
    (Level::Dictionary, "dictionary"),
];
