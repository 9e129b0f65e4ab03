//! Another wordplay database, copied and checked so that what it has can be taken.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::Row;

use super::errors::{DatabaseError, damaged};
use super::row_reader::{RECORD_COLUMNS, RowReader};
use super::{Database, Filter, Status, Store, check, lists, mends};
use crate::lexicon::{Lexicon, Matching, Source};
use crate::mends::{Mend, Origins, PlayerMends};
use crate::name::PlayerName;
use crate::record::{Record, StoredGame};
use crate::text::is_control;
use crate::time::Timestamp;

/// A temporary copy, so that the file is only read and cannot change after its check.
pub(crate) struct Peer(pub(super) Store);

/// A game with those who sat down at it.
pub(super) struct SharedGame {
    pub game: StoredGame,
    pub origins: Origins,
}

impl Peer {
    /// Fails with the cause, for a message that names the file.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            ensure!(path.metadata()?.len() > 0, "it is empty");
            let store = Store::open_copy(path)?;
            store.read(check_all)?;
            Ok(Self(store))
        };
        open().map_err(|error| match error.downcast_ref::<DatabaseError>() {
            Some(error) => anyhow!("{}", error.problem.cause),
            None => error,
        })
    }
}

impl SharedGame {
    pub fn columns() -> String {
        format!("{RECORD_COLUMNS}, g.origins")
    }

    /// From a row of [`SharedGame::columns`], unless it is a newer release's.
    pub fn read(
        reader: &mut RowReader<'_>,
        mends: &PlayerMends,
        row: &Row<'_>,
    ) -> Result<Option<Self>> {
        let Some(game) = reader.record(row)? else { return Ok(None) };
        let holders = || mends.holders(game.record.players());
        let origins =
            mends::stored_origins(row, row.as_ref().column_count() - 1)?.unwrap_or_else(holders);
        Ok(Some(Self { game, origins }))
    }

    /// Visits the finished games, oldest first.
    pub fn each(db: &Database, mut visit: impl FnMut(Self) -> Result<()>) -> Result<()> {
        let (mut reader, mends) = (RowReader::new(db), mends::load(db)?.players);
        Filter::default().each_row(db, &Self::columns(), Status::Finished, |row| {
            Self::read(&mut reader, &mends, row)?.map_or(Ok(()), &mut visit)
        })
    }
}

fn check_all(db: &Database) -> Result<()> {
    check::ensure_sound(db)?;
    let (entries, newest_allowed) = (mends::entries(db)?, Record::newest_allowed()?);
    let log = mends::parsed(&entries);
    ensure!(
        db.newer_games()? == 0 && log.len() == entries.len(),
        "it has a game, rule or mend from a newer release; upgrade wordplay"
    );
    let is_label = |label: &str| Source::file(label).to_string() == label;
    let is_sound =
        |(_, mend): &(i64, Mend)| !matches!(mend, Mend::RenameList { to, .. } if !is_label(to));
    ensure!(log.iter().all(is_sound), damaged("a list's new name is unreadable"));
    for (label, ..) in lists::rows(db)? {
        let saved = db.saved_list(&Source::file(&label), false)?;
        ensure!(is_label(&label) && saved.is_some(), damaged("a saved list is unreadable"));
    }
    each_word_list(db, |_| Ok(()))?;
    let mut previous = None;
    SharedGame::each(db, |SharedGame { game: StoredGame { record, .. }, origins }| {
        let place = Some((record.time().instant(), record.id));
        let fits =
            origins.iter().map(Option::is_some).eq(record.players().map(|name| name.is_some()))
                && PlayerName::repeated(origins.iter().flatten().map(|person| &person.0)).is_none()
                && [&record.started_at, record.time()]
                    .iter()
                    .all(|time| Timestamp::parse(time.as_str()).is_ok())
                && std::mem::replace(&mut previous, place) < place;
        ensure!(fits, damaged(format!("game {} is not as it was saved", record.id)));
        record.verify_foreign(newest_allowed).with_context(|| format!("game {}", record.id))
    })
}

/// Visits the words that games were played with, each checked against its digest.
pub(super) fn each_word_list(
    db: &Database,
    mut visit: impl FnMut(&Lexicon) -> Result<()>,
) -> Result<()> {
    db.rows("SELECT digest, words FROM word_lists", [], |row| {
        let (digest, text): (String, String) = row.try_into()?;
        let is_tidy = text.ends_with('\n')
            && text.lines().is_sorted_by(|a, b| a < b)
            && !text.contains(|sign| sign != '\n' && is_control(sign));
        let words =
            Lexicon::stored(text, &digest, Matching::default(), String::new()).filter(|_| is_tidy);
        visit(&words.ok_or_else(|| damaged("a word list is not as it was saved"))?)
    })
}
