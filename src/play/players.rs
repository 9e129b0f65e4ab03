//! Finding out who is playing.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::Result;

use super::Sitting;
use crate::console::{self, Cursor, Line, Page, Pick, Typing, Window};
use crate::games::Game;
use crate::name::PlayerName;
use crate::record::Record;
use crate::store::{Database, Store};
use crate::system::{Stop, variable};
use crate::text::phrase::{abridged, listed};
use crate::text::style::{accent, faint, good};

const NEW_PLAYER: char = 'n';
const QUESTION: &str = "Who is playing?";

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
    Ok(store.read(Database::player_names)?.len() > 1 || has_pupils(store)?)
}

pub(crate) fn has_pupils(store: &Store) -> Result<bool> {
    Ok(store.read(Database::classes)?.iter().any(|class| !class.pupils.is_empty()))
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
        ask_who(sitting, store, Some(&usual))
    } else {
        Ok(usual)
    }
}

fn usual_player(store: &Store, game: &Game) -> Result<PlayerName> {
    store.current_name(&last_player(store, game)?.map_or_else(login_name, Ok)?)
}

/// The full screen offers the known players to pick from, with the cursor on the usual one.
pub(crate) fn ask_who(
    sitting: &mut Sitting<'_>,
    store: &Store,
    usual: Option<&PlayerName>,
) -> Result<PlayerName> {
    if let Some(pupil) = ask_pupil(sitting, store)? {
        return Ok(pupil);
    }
    let known = store.read(Database::player_names)?;
    if !sitting.console().has_full_screen() {
        if known.len() > 1 {
            introduce(sitting, &known)?;
        }
        return store.current_name(&ask_name(sitting, QUESTION, usual, &[])?);
    }
    if !known.is_empty() {
        let current = known.iter().position(|name| Some(name) == usual).unwrap_or(0);
        let page = |_| {
            let mut lines = console::numbered(known.iter().map(ToString::to_string), true);
            lines.push(Line::Item(NEW_PLAYER, "Type a name…".to_owned()));
            Page::new(accent(QUESTION), lines)
        };
        match sitting.console().show_page(&page, &mut Cursor::at(current))? {
            Pick::Key(NEW_PLAYER) => {}
            pick => return store.current_name(&known[pick.index().ok_or(Stop::Quit)?]),
        }
    }
    store.current_name(&ask_name(sitting, QUESTION, None, &[])?)
}

/// Offers the registers. `None` if there are none, or for someone who is on none.
fn ask_pupil(sitting: &mut Sitting<'_>, store: &Store) -> Result<Option<PlayerName>> {
    let mut classes = store.read(Database::classes)?;
    classes.retain(|class| !class.pupils.is_empty());
    let mut pick = |title: &str, labels: Vec<String>| {
        let page = |window: Window| {
            let lines = console::numbered(labels.iter().cloned(), window.selected.is_some());
            Page {
                keys: vec![(NEW_PLAYER, "someone else".to_owned())],
                ..Page::new(accent(title), lines)
            }
        };
        sitting.console().show_page(&page, &mut Cursor::default())
    };
    loop {
        let class = match &classes[..] {
            [] => return Ok(None),
            [only] => only,
            _ => match pick(
                "Who is playing? Pick your class.",
                classes.iter().map(|class| class.name.to_string()).collect(),
            )? {
                Pick::Key(NEW_PLAYER) => return Ok(None),
                picked => &classes[picked.index().ok_or(Stop::Quit)?],
            },
        };
        match pick(
            &format!("{}: who is playing?", class.name),
            class.pupils.iter().map(ToString::to_string).collect(),
        )? {
            Pick::Key(NEW_PLAYER) => return Ok(None),
            Pick::Back if classes.len() > 1 => {}
            picked => return Ok(Some(class.pupils[picked.index().ok_or(Stop::Quit)?].clone())),
        }
    }
}

/// Lets people tick who plays, in seat order, among the known players and new ones.
pub(crate) fn pick_players(
    sitting: &mut Sitting<'_>,
    title: &str,
    sizes: RangeInclusive<usize>,
    mut seated: Vec<PlayerName>,
) -> Result<Vec<PlayerName>> {
    const START: char = 's';
    let mut known = match sitting.store {
        Some(store) => store.read(Database::player_names)?,
        None => Vec::new(),
    };
    let mut cursor = Cursor::default();
    loop {
        for name in &seated {
            if !known.contains(name) {
                known.push(name.clone());
            }
        }
        let can_start = sizes.contains(&seated.len());
        let page = |window: Window| {
            let label = |name: &PlayerName| {
                if seated.contains(name) {
                    good(format!("[✓] {name}"))
                } else {
                    format!("[ ] {name}")
                }
            };
            let mut lines = console::numbered(known.iter().map(label), window.selected.is_some());
            if seated.len() < *sizes.end() {
                lines.push(Line::Item(NEW_PLAYER, "New player…".to_owned()));
            }
            lines.push(if can_start {
                Line::Item(START, format!("Go on with {}", listed(&seated)))
            } else {
                Line::Text(faint(format!("Pick {} to {} players.", sizes.start(), sizes.end())))
            });
            Page::new(accent(title), lines)
        };
        // With nobody left to pick, there is only one way on.
        let must_add = seated.len() == known.len() && seated.len() < *sizes.start();
        let pick = if must_add {
            Pick::Key(NEW_PLAYER)
        } else {
            sitting.console().show_page(&page, &mut cursor)?
        };
        match pick {
            Pick::Key(START) => return Ok(seated),
            Pick::Key(NEW_PLAYER) => {
                let question = format!("Name of player {}?", seated.len() + 1);
                match ask_name(sitting, &question, None, &seated) {
                    Err(error) if !must_add && error.downcast_ref() == Some(&Stop::Quit) => {}
                    Err(error) => return Err(error),
                    Ok(name) if seated.contains(&name) => {}
                    Ok(name) => seated.push(name),
                }
                cursor = Cursor::at(usize::MAX);
            }
            pick => {
                let name = &known[pick.index().ok_or(Stop::Quit)?];
                if seated.contains(name) {
                    seated.retain(|other| other != name);
                } else if seated.len() < *sizes.end() {
                    seated.push(name.clone());
                }
            }
        }
    }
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
    if sitting.console().has_full_screen() {
        let title = format!("{}: who is playing?", game.title);
        return pick_players(sitting, &title, game.players.clone(), Vec::new());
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

fn ask_names(sitting: &mut Sitting<'_>, size: usize) -> Result<Vec<PlayerName>> {
    let known = known_names(sitting, &[])?;
    if !known.is_empty() && sitting.is_interactive() {
        introduce(sitting, &known)?;
    }
    let mut names = Vec::new();
    while names.len() < size {
        let seat = names.len() + 1;
        let default = format!("Player {seat}").parse()?;
        let name = ask_name(sitting, &format!("Name of player {seat}?"), Some(&default), &names)?;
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

fn introduce(sitting: &mut Sitting<'_>, known: &[impl Display]) -> Result<()> {
    sitting.say(&format!("Players here: {}.", abridged(known, 8)))
}

fn ask_name(
    sitting: &mut Sitting<'_>,
    question: &str,
    default: Option<&PlayerName>,
    seated: &[PlayerName],
) -> Result<PlayerName> {
    let known = known_names(sitting, seated)?;
    loop {
        let console = sitting.console();
        let prompt = default
            .map_or(question.to_owned(), |default| format!("{question} (Enter for {default})"));
        let typed = console.ask(&prompt, Typing::Among(&known))?;
        if let Some(default) = default
            && typed.is_empty()
        {
            return Ok(default.clone());
        }
        match PlayerName::typed(&typed) {
            _ if typed.is_empty() => console.say("Type a name.")?,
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
