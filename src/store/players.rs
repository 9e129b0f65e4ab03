//! Finding and listing players.

use anyhow::{Result, bail};

use super::corrections::log;
use super::errors::checked;
use super::{Database, Store};
use crate::corrections::{Corrections, PlayerCorrections};
use crate::name::PlayerName;
use crate::text::quoted;
use crate::time::{Day, Timestamp};

pub(super) type PlayerId = i64;

pub(crate) struct PlayerSummary {
    pub name: PlayerName,
    pub last_played: Option<Day>,
}

impl Database {
    /// Everyone, in order of name.
    pub fn players(&self) -> Result<Vec<PlayerSummary>> {
        let sql = "SELECT name, (SELECT coalesce(finished_at, started_at) FROM games WHERE number =
                 (SELECT number FROM player_games WHERE player = p.id ORDER BY at DESC LIMIT 1))
             FROM players p ORDER BY key";
        self.rows(sql, [], |row| {
            let last = row.get::<_, Option<String>>(1)?.map(Timestamp::stored);
            Ok(PlayerSummary { name: row.get(0)?, last_played: last.map(|time| time.day()) })
        })
    }

    pub fn player_names(&self) -> Result<Vec<PlayerName>> {
        self.column("SELECT name FROM players ORDER BY key", [])
    }

    /// What the player last chose to guess, as [`Store::remember_words`] got it.
    pub fn last_words(&self, name: &PlayerName) -> Result<Option<String>> {
        let found = self
            .optional_value("SELECT last_words FROM players WHERE id = ?", [find(self, name)?])?;
        found.flatten().map(checked).transpose()
    }

    /// The name as first spelled, or an error that suggests the nearest.
    pub fn known(&self, name: &PlayerName) -> Result<PlayerName> {
        self::name(self, require(self, name)?)
    }

    /// The name as first spelled, or as given if it is new.
    pub(super) fn spelling_of(&self, name: &PlayerName) -> Result<PlayerName> {
        match find(self, name)? {
            Some(player) => self::name(self, player),
            None => Ok(name.clone()),
        }
    }
}

impl Store {
    /// Returns whether it is remembered, which takes a player who has made a move.
    pub fn remember_words(&self, name: &PlayerName, words: Option<&str>) -> Result<bool> {
        if self.read(|db| db.last_words(name))?.as_deref() == words {
            return Ok(true);
        }
        let sql = "UPDATE players SET last_words = ? WHERE id = ?";
        self.write(|db| db.update(sql, (words, find(db, name)?)))
    }

    /// The name that a player's next game goes to: as first spelled, or as corrected in another
    /// terminal since this store first found the player.
    pub fn current_name(&self, name: &PlayerName) -> Result<PlayerName> {
        self.read(|db| match self.follow(db, name)? {
            Some(player) => {
                let current = self::name(db, player)?;
                self.followed.borrow_mut().insert(current.clone());
                Ok(current)
            }
            None => Ok(name.clone()),
        })
    }

    /// The same for a name that is known to have been a player's.
    pub fn follow_rename(&self, name: &PlayerName) -> Result<PlayerName> {
        self.followed.borrow_mut().insert(name.clone());
        self.current_name(name)
    }

    pub(super) fn follow(&self, db: &Database, name: &PlayerName) -> Result<Option<PlayerId>> {
        let mut followed = self.followed.borrow_mut();
        let player = match find(db, name)? {
            None if followed.contains(name) => {
                let new_name = log::load(db)?.players.last_holder_now(name);
                new_name.map(|new_name| find_exactly(db, &new_name)).transpose()?.flatten()
            }
            found => found,
        };
        followed.extend(player.map(|_| name.clone()));
        Ok(player)
    }
}

pub(super) fn name(db: &Database, player: PlayerId) -> Result<PlayerName> {
    db.value("SELECT name FROM players WHERE id = ?", [player])
}

/// The player with just this name, else the first whose name looks the same.
pub(super) fn find(db: &Database, name: &PlayerName) -> Result<Option<PlayerId>> {
    match find_exactly(db, name)? {
        None => db.optional_value(
            "SELECT id FROM players WHERE look = ? ORDER BY id",
            [name.lookalike_key()],
        ),
        found => Ok(found),
    }
}

pub(super) fn find_all(db: &Database, names: &[PlayerName]) -> Result<Vec<PlayerId>> {
    names.iter().filter_map(|name| find(db, name).transpose()).collect()
}

pub(super) fn find_exactly(db: &Database, name: &PlayerName) -> Result<Option<PlayerId>> {
    db.optional_value("SELECT id FROM players WHERE key = ?", [name.key()])
}

/// The present name of whoever had this one before a rename or a merge, unless someone has it now.
pub(super) fn new_name(
    db: &Database,
    corrections: &PlayerCorrections,
    name: &PlayerName,
) -> Result<Option<PlayerName>> {
    let new_name_of = |name: &PlayerName| {
        let is_held = "SELECT 1 FROM players WHERE key = ? AND NOT is_stand_in";
        let Some(new_name) = corrections.new_name(name) else { return Ok(None) };
        anyhow::Ok((!db.exists(is_held, [name.key()])?).then_some(new_name))
    };
    match (new_name_of(name)?, name.lookalike_key().parse()) {
        (None, Ok(lookalike)) if find_exactly(db, name)?.is_none() => new_name_of(&lookalike),
        (found, _) => Ok(found),
    }
}

/// The players with just these names, who are added if they are new.
pub(super) fn of_seats(
    db: &Database,
    names: &[Option<PlayerName>],
    are_stand_ins: bool,
) -> Result<Vec<Option<PlayerId>>> {
    let player = |name| find_or_add(db, name, are_stand_ins);
    names.iter().map(|name| name.as_ref().map(player).transpose()).collect()
}

pub(super) fn find_or_add(db: &Database, name: &PlayerName, is_stand_in: bool) -> Result<PlayerId> {
    find_exactly(db, name)?.map_or_else(|| add(db, name, is_stand_in), Ok)
}

pub(super) fn set_name(db: &Database, player: PlayerId, name: &PlayerName) -> Result<()> {
    let sql = "UPDATE players SET name = ?, key = ?, look = ?, is_stand_in = FALSE WHERE id = ?";
    db.execute(sql, (name.as_str(), name.key(), name.lookalike_key(), player))
}

/// A mistyped name goes with its last game.
pub(super) fn forget_those_without_games(db: &Database) -> Result<()> {
    db.execute(
        "DELETE FROM players WHERE NOT is_pupil
               AND NOT EXISTS (SELECT 1 FROM player_games WHERE player = players.id)",
        [],
    )
}

pub(super) fn add(db: &Database, name: &PlayerName, is_stand_in: bool) -> Result<PlayerId> {
    let sql = "INSERT INTO players (name, key, look, is_stand_in) VALUES (?, ?, ?, ?)";
    db.insert(sql, (name.as_str(), name.key(), name.lookalike_key(), is_stand_in))
}

/// SQL cannot work these out, so a migration leaves them to this.
pub(super) fn store_lookalike_keys(db: &Database) -> Result<()> {
    db.rows("SELECT id, name FROM players", [], |row| {
        let (player, name): (PlayerId, PlayerName) = row.try_into()?;
        db.execute("UPDATE players SET look = ? WHERE id = ?", (name.lookalike_key(), player))
    })
}

pub(super) fn require(db: &Database, name: &PlayerName) -> Result<PlayerId> {
    if let Some(player) = find(db, name)? {
        return Ok(player);
    }

    let unknown = format!("there is no player {}", quoted(name.as_str()));
    if let Some(new_name) = new_name(db, &log::load(db)?.players, name)? {
        bail!("{unknown} any more; the name is now {new_name}");
    }
    let likeness = |other: &PlayerName| strsim::jaro_winkler(name.key(), other.key());
    match db.player_names()?.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => {
            bail!("{unknown}; did you mean {nearest}? `wordplay players` lists everyone")
        }
        None => bail!("{unknown}; nobody has played yet"),
    }
}

/// Gives each pupil a player's row, which stays while they are on a register.
pub(super) fn mark_pupils(db: &Database, log: &Corrections) -> Result<()> {
    db.execute("UPDATE players SET is_pupil = FALSE WHERE is_pupil", [])?;
    for pupil in log.classes.0.iter().flat_map(|register| register.pupils(&log.players)) {
        let player = find_or_add(db, &pupil, false)?;
        db.execute("UPDATE players SET is_pupil = TRUE WHERE id = ?", [player])?;
    }
    Ok(())
}
