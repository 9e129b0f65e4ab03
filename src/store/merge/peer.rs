//! Another wordplay database, copied and checked so that what it has can be taken.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::Row;
use uuid::Uuid;

use super::fingerprint::{KnownGames, UnknownGame};
use crate::corrections::{ClassChange, Correction, Origins, PlayerCorrections};
use crate::lexicon::{Lexicon, Matching, Source, normalise_card};
use crate::name::PlayerName;
use crate::record::{Record, StoredGame};
use crate::store::corrections::log;
use crate::store::errors::{DatabaseError, damaged, explain};
use crate::store::file::foreign::ForeignCopy;
use crate::store::games::row_reader::{RECORD_COLUMNS, RowReader};
use crate::store::{Database, lists};
use crate::text::is_control;
use crate::text::phrase::Occurrences;
use crate::time::{INSTANTS, Timestamp};

/// All that can be taken from it has passed its check, and it cannot change afterwards.
pub(crate) struct Peer {
    copy: ForeignCopy,
    /// The finished games that are not known here, oldest first.
    pub(in crate::store) news: Vec<UnknownGame>,
    /// The games that are dated ahead. They are left for a later day.
    pub waiting: Occurrences,
    pub revision: i64,
}

/// A game with those who sat down at it.
pub struct SharedGame {
    pub game: StoredGame,
    pub origins: Origins,
}

impl Peer {
    /// Fails with the cause, for a message that names the file.
    pub fn open(path: &Path, known: &KnownGames) -> Result<Self> {
        let open = || {
            let copy = ForeignCopy::open(path)?;
            // The copy is thrown away, so nothing is ever committed.
            copy.db.connection.execute_batch("BEGIN")?;
            copy.check_and_upgrade()?;
            check_all_but_games(&copy.db)?;
            let (news, waiting) = check_games(&copy.db, known.unknown_in(&copy.db)?)?;
            Ok(Self { revision: copy.db.revision()?, copy, news, waiting })
        };
        open().map_err(|error| match explain(error, path).downcast::<DatabaseError>() {
            Ok(error) => anyhow!("{}", error.problem.cause),
            Err(error) => error,
        })
    }

    pub(in crate::store) fn db(&self) -> &Database {
        &self.copy.db
    }
}

impl SharedGame {
    pub fn columns() -> String {
        format!("{RECORD_COLUMNS}, g.origins")
    }

    /// From a row of [`SharedGame::columns`], unless it is a newer release's.
    pub fn read(
        reader: &mut RowReader<'_>,
        corrections: &PlayerCorrections,
        row: &Row<'_>,
    ) -> Result<Option<Self>> {
        let Some(game) = reader.record(row)? else { return Ok(None) };
        let holders = || corrections.holders(game.record.players());
        let origins =
            log::stored_origins(row, row.as_ref().column_count() - 1)?.unwrap_or_else(holders);
        Ok(Some(Self { game, origins }))
    }

    /// Visits these games of a database, in the order given.
    pub fn each(
        db: &Database,
        games: &[UnknownGame],
        mut visit: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let (mut reader, corrections) = (RowReader::new(db), log::load(db)?.players);
        let sql = format!("SELECT {} FROM games g WHERE number = ?", Self::columns());
        for game in games {
            let game =
                db.row(&sql, [game.number], |row| Self::read(&mut reader, &corrections, row))?;
            visit(game.context(NEWER)?)?;
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let Self { game: StoredGame { record, .. }, origins } = self;
        let has_players = record.players().map(|name| name.is_some());
        let fits = origins.iter().map(Option::is_some).eq(has_players)
            && PlayerName::repeated(origins.iter().flatten().map(|person| &person.0)).is_none()
            && Timestamp::parse(record.started_at.as_str()).is_ok()
            && Timestamp::parse(record.time().as_str()).is_ok()
            && !record.setup.source.to_string().is_empty()
            && record.setup.digest.as_deref() != Some("");
        ensure!(fits, damaged(format!("game {} is not as it was saved", record.id)));
        record.verify_foreign().with_context(|| format!("game {}", record.id))
    }
}

const NEWER: &str = "it has a game, rule or mend from a newer release; upgrade wordplay";

fn check_all_but_games(db: &Database) -> Result<()> {
    let entries = log::entries(db)?;
    let log = log::parsed(&entries);
    ensure!(db.newer_games()? == 0 && log.len() == entries.len(), NEWER);
    let is_label = |label: &str| Source::file(label).to_string() == label;
    for (at, correction) in &log {
        ensure!(INSTANTS.contains(at), damaged("a correction's time is unreadable"));
        if let Correction::RenameList { from, to, .. } = correction {
            ensure!(is_label(from) && is_label(to), damaged("a list's name is unreadable"));
        }
        if let Correction::Class { change: ClassChange::Set { label, .. }, .. } = correction {
            ensure!(
                is_label(label) || Source::from_label(label).is_built_in(),
                damaged("a list's name is unreadable")
            );
        }
    }
    for list in lists::rows(db)? {
        let words = db.saved_list(&Source::file(&list.label), false)?;
        let is_sound = is_label(&list.label)
            && INSTANTS.contains(&list.saved_at)
            && words.is_some_and(|words| words.len() == list.words as usize);
        ensure!(is_sound, damaged("a saved list is unreadable"));
    }
    each_word_list(db, |_| Ok(()))?;
    lists::versions(db)?;
    removed_games(db)?;
    db.player_names()?;
    Ok(())
}

/// Returns the games that can be taken now, oldest first, and those that have to wait.
fn check_games(db: &Database, games: Vec<UnknownGame>) -> Result<(Vec<UnknownGame>, Occurrences)> {
    let newest_allowed = Record::newest_allowed()?;
    let (mut places, mut waiting) = (Vec::new(), Occurrences::default());
    SharedGame::each(db, &games, |shared| {
        shared.check()?;
        let record = &shared.game.record;
        if record.is_after(newest_allowed) {
            waiting.note(|| record.describe());
            places.push(None);
        } else {
            places.push(Some((record.time().instant(), record.id)));
        }
        Ok(())
    })?;
    let mut ready: Vec<_> = places.into_iter().zip(games).collect();
    ready.retain(|(place, _)| place.is_some());
    ready.sort_by_key(|(place, _)| *place);
    Ok((ready.into_iter().map(|(_, game)| game).collect(), waiting))
}

pub fn removed_games(db: &Database) -> Result<Vec<Uuid>> {
    db.rows("SELECT id FROM removed_games", [], |row| Ok(Uuid::from_bytes(row.get(0)?)))
}

/// Visits the words that games were played with, each checked against its digest.
pub fn each_word_list(db: &Database, mut visit: impl FnMut(&Lexicon) -> Result<()>) -> Result<()> {
    db.rows("SELECT digest, words FROM word_lists", [], |row| {
        let (digest, text): (String, String) = row.try_into()?;
        let is_tidy = text.ends_with('\n')
            && text.lines().is_sorted_by(|a, b| a < b)
            && !text.contains(|character| character != '\n' && is_control(character))
            && text.lines().all(|word| normalise_card(word).is_ok());
        match Lexicon::stored(text, &digest, Matching::default(), String::new()) {
            Some(words) if is_tidy => visit(&words),
            _ => Err(damaged("a word list is not as it was saved").into()),
        }
    })
}
