//! Conditions and practice games: `[game]`, with the keys of their own table laid over it.

use minolab_input::{Error, from_json_value, suggest};
use minolab_play::bot::Design;
use minolab_play::game::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::File;
use super::check::MOST_GAMES;
use super::place::Place;

/// Seconds of play. It bounds the work that one replay can ask of the server.
const LONGEST_GAME: u32 = 60 * 60;
/// Each game holds its own copy of these.
const LONGEST_INSTRUCTIONS: usize = 20_000;
/// The keys of [`Own`].
const OWN_KEYS: [&str; 6] = ["name", "instructions", "preset", "seeds", "stack", "hint"];

#[derive(Clone, Debug, Serialize)]
pub struct Condition {
    pub name: String,
    pub instructions: String,
    /// A seed for each repeat, reused in turn. With none, every game has a fresh one.
    pub seeds: Vec<u32>,
    pub stack: Stack,
    /// The bot whose move is shown.
    pub hint: Option<String>,
    pub settings: Settings,
}

/// How much of the stack the player sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stack {
    #[default]
    Visible,
    /// Its outline, but not its holes or colours.
    Masked,
    Invisible,
}

/// The keys that are not game settings.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Own {
    name: String,
    instructions: String,
    preset: Option<String>,
    seeds: Vec<u32>,
    stack: Stack,
    hint: String,
}

/// The practice games and the conditions.
pub fn read(file: &File, top: &Place) -> Result<(Vec<Condition>, Vec<Condition>), Error> {
    let read_all = |key: &str, tables: &[toml::Table]| -> Result<Vec<Condition>, Error> {
        let read = |(index, table)| {
            condition([(&file.game, top.key("game")), (table, top.key(key).key(index))])
        };
        tables.iter().enumerate().map(read).collect()
    };
    let mut practice = read_all("practice", &file.practice)?;
    for game in practice.iter_mut().filter(|game| game.name.is_empty()) {
        game.name = "practice".to_owned();
    }
    let conditions = read_all("conditions", &file.conditions)?;
    for (index, Condition { name, .. }) in conditions.iter().enumerate() {
        let place = top.key("conditions").key(index).key("name");
        place.require(!name.trim().is_empty(), "this condition needs a `name`")?;
        place.require(name.chars().count() <= 40, "a name may have 40 characters")?;
        let is_new = conditions[..index].iter().chain(&practice).all(|other| other.name != *name);
        place.require(is_new, format!("two games are named `{name}`"))?;
    }
    Ok((practice, conditions))
}

fn condition(layers: [(&toml::Table, Place); 2]) -> Result<Condition, Error> {
    let settings = json!(Settings::from_preset("modern", &Map::new())?);
    let settings = settings.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    let valid: Vec<&str> = settings.chain(OWN_KEYS).collect();
    let mut keys = Map::new();
    for (table, place) in &layers {
        for (key, value) in *table {
            if !valid.contains(&key.as_str()) {
                let hint = suggest(key, valid.iter().copied());
                return Err(place.key(key).error(format!("unknown key `{key}`; {hint}")));
            }
            keys.insert(key.clone(), json!(value));
        }
    }
    resolve(keys.clone()).map_err(|error| {
        // The key at fault is one without which the complaint changes.
        let is_at_fault = |key: &&String| {
            let mut others = keys.clone();
            others.remove(*key);
            resolve(others).err().is_none_or(|other| other != error)
        };
        let mut layers = layers.iter().rev();
        let own = layers.clone().next().map(|(_, place)| place.clone());
        let key =
            layers.find_map(|(table, place)| Some(place.key(table.keys().find(is_at_fault)?)));
        key.or(own).map_or(error.clone(), |place| place.error(error.to_string()))
    })
}

fn resolve(keys: Map<String, Value>) -> Result<Condition, Error> {
    let (own, changes): (Map<_, _>, Map<_, _>) =
        keys.into_iter().partition(|(key, _)| OWN_KEYS.contains(&key.as_str()));
    let Own { name, instructions, preset, seeds, stack, hint } = from_json_value(own.into())?;
    if instructions.chars().count() > LONGEST_INSTRUCTIONS {
        return Err(Error::new(format!(
            "`instructions` may have {LONGEST_INSTRUCTIONS} characters"
        )));
    }
    if seeds.len() > MOST_GAMES {
        return Err(Error::new(format!("a game may have {MOST_GAMES} `seeds`")));
    }
    let mut settings = Settings::from_preset(preset.as_deref().unwrap_or("modern"), &changes)?;
    minolab_play::check_range("time_limit", settings.time_limit, 0..=LONGEST_GAME)?;
    if settings.time_limit == 0 {
        settings.time_limit = LONGEST_GAME;
    }
    let hint = Some(hint).filter(|bot| !bot.is_empty());
    hint.as_deref().map(Design::named).transpose()?;
    Ok(Condition { name, instructions, seeds, stack, hint, settings })
}
