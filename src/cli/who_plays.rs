//! Finding out who is playing.

use anyhow::Result;

use super::context::variable;
use crate::console::{self, Console, Echo};
use crate::games::Game;
use crate::name::PlayerName;
use crate::play::Sitting;
use crate::store::Store;
use crate::text::phrase::{abridged, listed};

/// The names at the last game of this kind that was played here.
fn last_players(store: &Store, game: &Game) -> Result<Option<Vec<PlayerName>>> {
    let last = store.read(|db| db.last_played(game))?;
    Ok(last.and_then(|game| game.record.seats.into_iter().map(|seat| seat.name).collect()))
}

/// Who last played this game for one here.
pub(super) fn last_player(store: &Store, game: &Game) -> Result<Option<PlayerName>> {
    Ok(last_players(store, game)?.and_then(|mut names| names.pop()))
}

/// Whether several people play here, so that the last one may not be at the keyboard.
pub(super) fn is_shared(store: &Store) -> Result<bool> {
    Ok(store.read(|db| db.players())?.len() > 1)
}

/// The player named, else the last one here, else the login name.
pub(super) fn solo_player(
    sitting: &mut Sitting<'_>,
    game: &Game,
    named: Option<&PlayerName>,
) -> Result<PlayerName> {
    let (None, Some(store)) = (named, sitting.store) else {
        return sitting.current_name(&named.cloned().map_or_else(login_name, Ok)?);
    };
    let usual = usual_player(store, game)?;
    if console::is_terminal() && is_shared(store)? {
        ask_who(sitting, store, &usual)
    } else {
        Ok(usual)
    }
}

pub(super) fn usual_player(store: &Store, game: &Game) -> Result<PlayerName> {
    store.current_name(&last_player(store, game)?.map_or_else(login_name, Ok)?)
}

pub(super) fn ask_who(
    sitting: &mut Sitting<'_>,
    store: &Store,
    usual: &PlayerName,
) -> Result<PlayerName> {
    let known: Vec<_> =
        store.read(|db| db.players())?.into_iter().map(|player| player.name).collect();
    if known.len() > 1 {
        sitting.console().say(&format!("Players here: {}.", abridged(&known, 8)))?;
    }
    store.current_name(&ask_name(sitting.console(), "Who is playing?", usual)?)
}

/// Asks for the number of players and their names. A terminal is first offered the last table.
pub(super) fn ask_players(sitting: &mut Sitting<'_>, game: &Game) -> Result<Vec<PlayerName>> {
    if let Some(store) = sitting.store.filter(|_| console::is_terminal())
        && let Some(names) = last_players(store, game)?
        && sitting.console().confirm(&format!("Play as last time, with {}?", listed(&names)))?
    {
        return Ok(names);
    }
    let (console, sizes) = (sitting.console(), &game.players);
    let range = format!("{} to {}", sizes.start(), sizes.end());
    let size = loop {
        match console.ask(&format!("How many players ({range})?"), Echo::Shown)?.parse() {
            Ok(size) if sizes.contains(&size) => break size,
            _ => console.say(&format!("Type a number from {range}."))?,
        }
    };
    let mut names = Vec::new();
    while names.len() < size {
        let seat = names.len() + 1;
        let name = ask_name(
            console,
            &format!("Name of player {seat}?"),
            &format!("Player {seat}").parse()?,
        )?;
        match names.contains(&name) {
            true => console.say(&format!("{name} already has a seat. Try again."))?,
            false => names.push(name),
        }
    }
    Ok(names)
}

fn ask_name(console: &mut dyn Console, question: &str, default: &PlayerName) -> Result<PlayerName> {
    loop {
        let typed = console.ask(&format!("{question} (Enter for {default})"), Echo::Shown)?;
        match PlayerName::typed(&typed) {
            _ if typed.is_empty() => return Ok(default.clone()),
            Ok(name) => return Ok(name),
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
