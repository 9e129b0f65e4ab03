//! Finding out who is playing.

use anyhow::Result;

use super::Sitting;
use crate::console::Typing;
use crate::games::Game;
use crate::name::PlayerName;
use crate::record::Record;
use crate::store::{Database, Store};
use crate::system::variable;
use crate::text::phrase::{abridged, listed};

/// The last game of this kind that was played here. Of a match it is the first round, which has
/// all its players.
pub(crate) fn last_game(db: &Database, game: &Game) -> Result<Option<Record>> {
    let Some(last) = db.last_played(game)? else { return Ok(None) };
    let rounds = last.record.in_match.map(|place| db.rounds(place.id)).transpose()?;
    Ok(Some(rounds.into_iter().flatten().next().unwrap_or(last).record))
}

/// `None` if one of them has been removed.
pub(crate) fn players_of(record: &Record) -> Option<Vec<PlayerName>> {
    record.players().map(|name| name.cloned()).collect()
}

fn last_players(store: &Store, game: &Game) -> Result<Option<Vec<PlayerName>>> {
    Ok(store.read(|db| last_game(db, game))?.as_ref().and_then(players_of))
}

/// Who last played this game for one here.
pub(crate) fn last_player(store: &Store, game: &Game) -> Result<Option<PlayerName>> {
    Ok(last_players(store, game)?.and_then(|mut names| names.pop()))
}

/// Whether several people play here, so that the last one may not be at the keyboard.
pub(crate) fn is_shared(store: &Store) -> Result<bool> {
    Ok(store.read(Database::player_names)?.len() > 1)
}

/// The player named, else the last one here, else the login name.
pub(crate) fn solo_player(
    sitting: &mut Sitting<'_>,
    game: &Game,
    named: Option<&PlayerName>,
) -> Result<PlayerName> {
    let (None, Some(store)) = (named, sitting.store) else {
        let name = named.map_or_else(login_name, |name| meant_player(sitting, name, &[]))?;
        return sitting.current_name(&name);
    };
    let usual = usual_player(store, game)?;
    if sitting.is_interactive() && is_shared(store)? {
        ask_who(sitting, store, &usual)
    } else {
        Ok(usual)
    }
}

pub(crate) fn usual_player(store: &Store, game: &Game) -> Result<PlayerName> {
    store.current_name(&last_player(store, game)?.map_or_else(login_name, Ok)?)
}

pub(crate) fn ask_who(
    sitting: &mut Sitting<'_>,
    store: &Store,
    usual: &PlayerName,
) -> Result<PlayerName> {
    let known = known_names(sitting, &[])?;
    if known.len() > 1 {
        introduce(sitting, &known)?;
    }
    store.current_name(&ask_name(sitting, "Who is playing?", usual, &[])?)
}

/// In a terminal, a new name that is one slip away from a known one asks which was meant.
fn meant_player(
    sitting: &mut Sitting<'_>,
    name: &PlayerName,
    seated: &[PlayerName],
) -> Result<PlayerName> {
    let Some(store) = sitting.store_if_interactive() else {
        return Ok(name.clone());
    };
    let key = name.lookalike_key();
    let known = store.read(Database::player_names)?.into_iter();
    let mut near: Vec<_> =
        known.filter(|other| strsim::osa_distance(&key, &other.lookalike_key()) <= 1).collect();
    // Most names of one or two letters are a slip away from each other.
    if key.chars().count() < 3 || near.iter().any(|other| other.lookalike_key() == key) {
        return Ok(name.clone());
    }
    near.retain(|other| !seated.contains(other));
    // A letter for the digit that it looks like is the likeliest slip.
    let as_digits = |key: String| key.replace('o', "0").replace(['l', 'i'], "1");
    near.sort_by_key(|other| as_digits(other.lookalike_key()) != as_digits(key.clone()));
    near.truncate(5);
    if near.is_empty() {
        return Ok(name.clone());
    }
    let mut choices: Vec<_> = ('1'..).zip(near.iter().map(ToString::to_string)).collect();
    choices.push(('n', format!("{name}, a new player")));
    let title = format!("{name} has not played here. Who is meant?");
    let chosen = sitting.console().choose(&title, &choices)?;
    let index = choices.iter().position(|(key, _)| *key == chosen);
    Ok(index.and_then(|index| near.get(index)).unwrap_or(name).clone())
}

pub(crate) fn meant_players(
    sitting: &mut Sitting<'_>,
    named: &[PlayerName],
) -> Result<Vec<PlayerName>> {
    let mut names = named.to_vec();
    for seat in 0..names.len() {
        names[seat] = meant_player(sitting, &names[seat], &names)?;
    }
    Ok(names)
}

/// Asks for the number of players and their names. A terminal is first offered the last table.
pub(crate) fn ask_players(sitting: &mut Sitting<'_>, game: &Game) -> Result<Vec<PlayerName>> {
    if let Some(store) = sitting.store_if_interactive()
        && let Some(names) = last_players(store, game)?
        && sitting.console().confirm(&format!("Play as last time, with {}?", listed(&names)))?
    {
        return Ok(names);
    }
    let (console, sizes) = (sitting.console(), &game.players);
    let range = format!("{} to {}", sizes.start(), sizes.end());
    loop {
        match console.ask(&format!("How many players ({range})?"), Typing::Shown)?.parse() {
            Ok(size) if sizes.contains(&size) => return ask_names(sitting, size),
            _ => console.say(&format!("Type a number from {range}."))?,
        }
    }
}

pub(crate) fn ask_names(sitting: &mut Sitting<'_>, size: usize) -> Result<Vec<PlayerName>> {
    let known = known_names(sitting, &[])?;
    if !known.is_empty() && sitting.is_interactive() {
        introduce(sitting, &known)?;
    }
    let mut names = Vec::new();
    while names.len() < size {
        let seat = names.len() + 1;
        let default = format!("Player {seat}").parse()?;
        let name = ask_name(sitting, &format!("Name of player {seat}?"), &default, &names)?;
        if names.contains(&name) {
            sitting.say(&format!("{name} already has a seat. Try again."))?;
        } else {
            names.push(name);
        }
    }
    Ok(names)
}

/// The names that a prompt completes.
fn known_names(sitting: &Sitting<'_>, seated: &[PlayerName]) -> Result<Vec<String>> {
    let names = sitting.store.map(|store| store.read(Database::player_names)).transpose()?;
    Ok(names
        .iter()
        .flatten()
        .filter(|name| !seated.contains(name))
        .map(|name| name.to_string())
        .collect())
}

fn introduce(sitting: &mut Sitting<'_>, known: &[String]) -> Result<()> {
    let console = sitting.console();
    let tip = if console.has_full_screen() { "  Tab completes a name." } else { "" };
    console.say(&format!("Players here: {}.{tip}", abridged(known, 8)))
}

fn ask_name(
    sitting: &mut Sitting<'_>,
    question: &str,
    default: &PlayerName,
    seated: &[PlayerName],
) -> Result<PlayerName> {
    let known = known_names(sitting, seated)?;
    loop {
        let console = sitting.console();
        let typed =
            console.ask(&format!("{question} (Enter for {default})"), Typing::Among(&known))?;
        match PlayerName::typed(&typed) {
            _ if typed.is_empty() => return Ok(default.clone()),
            Ok(name) => return meant_player(sitting, &name, seated),
            Err(problem) => console.say(&format!("Try again: {problem}."))?,
        }
    }
}

fn login_name() -> Result<PlayerName> {
    let stated = ["USER", "LOGNAME", "USERNAME"]
        .into_iter()
        .filter_map(|name| variable(name)?.into_string().ok());
    let mut names = stated.chain(std::iter::once_with(whoami::username).flatten());
    Ok(names.find_map(|name| PlayerName::typed(&name).ok()).map_or_else(|| "Player".parse(), Ok)?)
}
