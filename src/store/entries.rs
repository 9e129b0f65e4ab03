//! The entries of the log as they travel between databases.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::Database;
use super::games::row_reader::{RECORD_COLUMNS, RowReader};
use super::games::rows::GameRow;
use super::games::seat::StoredSeat;
use super::sql::remembered;
use crate::games::Setup;
use crate::log::{Change, GameKey, Id, Kind, Named, State};
use crate::record::Record;
use crate::text::is_control;
use crate::time::Timestamp;
use crate::words::{Source, normalise_card};

pub(crate) enum Entry {
    /// A list's sorted words, its clues or its capitals.
    Text(String),
    /// A change, with the first name of each id in it, so that it makes sense without any other
    /// entry.
    Change(Change, Vec<Named>),
    /// A finished game. Its record has the first names of its players and its list.
    Game(Record, Origin),
    /// A finished game that has only names, which are matched to ids as it is added.
    ExportedGame(Record),
}

/// What the log knows of a game beyond its record.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The original players, in seat order. `None` is a player who was erased.
    pub players: Vec<Option<Id>>,
    /// Its counter in the log, which it got at its first move.
    pub counter: i64,
    /// False if the ids were worked out from names, as for an export or an earlier release's game.
    pub is_original: bool,
}

impl Entry {
    /// Checks an entry from an export, another database or the shared folder.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Text(text) => {
                ensure!(is_word_list(text), "a word list is not as it was saved");
                Ok(())
            }
            Self::Change(change, names) => {
                let are_valid =
                    names.iter().all(|named| named.is_valid() && !named.name.is_empty());
                ensure!(are_valid, "the change {} has an unreadable name", change.id);
                change.check()
            }
            Self::Game(record, origin) => {
                check_game(record, origin).with_context(|| format!("game {}", record.id))
            }
            Self::ExportedGame(record) => record.verify_foreign(),
        }
    }
}

/// Sorted lines of a word, each perhaps with a tab and its clue or its capitals.
fn is_word_list(text: &str) -> bool {
    let words = || text.lines().map(|line| line.split_once('\t').map_or(line, |(word, _)| word));
    text.ends_with('\n')
        && !text.contains(|sign| is_control(sign) && !matches!(sign, '\t' | '\n'))
        && words().is_sorted_by(|a, b| a < b)
        && words().all(|word| normalise_card(word).is_ok())
}

fn check_game(record: &Record, origin: &Origin) -> Result<()> {
    let (setup, ids) = (&record.setup, Vec::from_iter(origin.players.iter().flatten()));
    let is_sound =
        origin.players.iter().map(Option::is_some).eq(record.players().map(|name| name.is_some()))
            && ids
                .iter()
                .enumerate()
                .all(|(seat, id)| id.kind() == Kind::Player && !ids[..seat].contains(id))
            && setup.list_id.map(Id::kind)
                == matches!(setup.source, Source::File(_)).then_some(Kind::List)
            && Timestamp::parse(record.started_at.as_str()).is_ok()
            && Timestamp::parse(record.time().as_str()).is_ok()
            && !setup.source.to_string().is_empty()
            && setup.digest.as_deref() != Some("");
    ensure!(is_sound, "it is not as it was saved");
    ensure!(origin.players != [None], "the only player has no name");
    record.verify()
}

/// Takes erased players out of a game, and returns whether it changed. `None` if the whole game is
/// erased.
pub fn scrub(state: &State, record: &mut Record, origin: &mut Origin) -> Option<bool> {
    if state.erasure.is_empty() {
        return Some(false);
    }
    let key = GameKey { id: record.id, at: record.time().instant(), players: &origin.players };
    let players = state.after_erasure(key)?;
    let has_changed = players != origin.players;
    for (seat, player) in players.into_iter().enumerate() {
        if player != origin.players[seat] {
            let name = player.and_then(|id| state.names.first_name(id)?.parse().ok());
            origin.players[seat] = player.filter(|_| name.is_some());
            record.seats[seat].name = name;
        }
    }
    (origin.players != [None]).then_some(has_changed)
}

/// Reads rows as entries, without what is erased.
pub struct EntryReader<'a> {
    state: &'a State,
    rows: RowReader<'a>,
    /// By row id, each setup with its list's first name in place of its present one.
    setups: HashMap<i64, Rc<Setup>>,
}

impl<'a> EntryReader<'a> {
    pub fn new(db: &'a Database, state: &'a State) -> Self {
        Self { state, rows: RowReader::new(db), setups: HashMap::default() }
    }

    pub fn game_columns() -> String {
        format!("{RECORD_COLUMNS}, g.sat, g.counter, g.is_original")
    }

    /// From a row of [`EntryReader::game_columns`]. `None` if it is erased, or a newer release's.
    pub fn game(&mut self, row: &Row<'_>) -> Result<Option<(Record, Origin)>> {
        let players = GameRow::read_sat(row, 14, &StoredSeat::read(row, 3)?)?;
        let names = &self.state.names;
        let first_name = |id: Id| names.first_name(id).or_else(|| names.name(id));
        let name_in =
            |seat: usize| players[seat].and_then(first_name).and_then(|name| name.parse().ok());
        let Some(mut record) = self.rows.record_with(row, |_, seat, _| Ok(name_in(seat)))? else {
            return Ok(None);
        };
        let first_setup = || {
            let mut setup = Setup::clone(&record.setup);
            if let Some(label) = setup.list_id.and_then(first_name) {
                setup.source = Source::from_label(label);
            }
            Ok(Rc::new(setup))
        };
        record.setup = remembered(&mut self.setups, row.get(2)?, first_setup)?.clone();
        let players =
            players.iter().zip(record.players()).map(|(&id, name)| name.and(id)).collect();
        let mut origin = Origin { players, counter: row.get(15)?, is_original: row.get(16)? };
        Ok(scrub(self.state, &mut record, &mut origin).map(|_| (record, origin)))
    }

    pub fn change(&self, change: &Change) -> Entry {
        let change = self.state.erasure.scrubbed(change);
        let named = change.names().filter(|named| !named.name.is_empty());
        let first_names = named
            .filter_map(|named| Some(Named::new(named.id, self.state.names.first_name(named.id)?)));
        let first_names = first_names.collect();
        Entry::Change(change, first_names)
    }
}
