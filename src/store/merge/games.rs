//! Merging another database's games, of which this one may have other versions.

use anyhow::Result;
use rusqlite::Row;

use super::batch::{Batch, relabelled};
use super::database::Received;
use super::peer::SharedGame;
use crate::corrections::{Origins, PlayerCorrections};
use crate::record::Record;
use crate::store::corrections::apply::Changes;
use crate::store::corrections::log::{self, without_removed};
use crate::store::games::row_reader::RowReader;
use crate::store::games::rows::{GameRow, keep_out};
use crate::store::games::seat::StoredSeat;
use crate::store::{Database, Store, players};

impl Store {
    pub(super) fn merge_games(
        &self,
        games: Vec<SharedGame>,
        received: &mut Received,
    ) -> Result<()> {
        self.write_batch(|db| {
            let (corrections, mut reader) = (log::load(db)?, RowReader::new(db));
            let (mut batch, mut changes) = (Batch::default(), Changes::default());
            let stored = format!("SELECT {} FROM games g WHERE id = ?", SharedGame::columns());
            for SharedGame { game, origins } in games {
                let record = &*relabelled(&corrections.lists, &game.record);
                let read = |row: &Row<'_>| SharedGame::read(&mut reader, &corrections.players, row);
                let Some(ours) = db.optional_row(&stored, [record.id.as_bytes()], read)?.flatten()
                else {
                    let is_new = !db.has_seen(record.id)?
                        && add(db, &mut batch, &corrections.players, record, origins, received)?;
                    received.games.count(is_new);
                    continue;
                };
                received.games.count(!ours.game.record.is_finished());
                let is_replaced = is_preferred(record, &ours.game.record);
                if !is_replaced && origins == ours.origins {
                    continue;
                }
                let names = |origins| {
                    corrections.players.seating(record.id, record.time().instant(), origins).names
                };
                let [our_names, their_names] = [&ours.origins, &origins].map(names);
                let has_other_players = our_names
                    .iter()
                    .zip(&their_names)
                    .any(|(a, b)| a.is_some() && b.is_some() && a != b);
                if has_other_players
                    || (ours.game.record.is_finished() && !record.is_played_like(&ours.game.record))
                {
                    received.games.conflicting.note(|| record.describe());
                }
                let joined = if origins.len() == ours.origins.len() {
                    join(origins.clone(), ours.origins.clone())
                } else if is_replaced {
                    origins.clone()
                } else {
                    continue;
                };
                if is_replaced || names(&joined) != our_names {
                    self.back_up_once(received)?;
                }
                let Some(row) = GameRow::load(db, ours.game.number)? else { continue };
                if is_replaced {
                    changes.note(&row);
                    row.delete(db)?;
                    add(db, &mut batch, &corrections.players, record, joined, received)?;
                } else if joined != ours.origins {
                    changes.reseat(db, &corrections.players, row, joined)?;
                }
            }
            batch.finish(db)?;
            changes.finish(db).map(drop)
        })
    }
}

/// Adds a game that is not stored, unless its only player was removed. Returns whether it did.
fn add(
    db: &Database,
    batch: &mut Batch,
    corrections: &PlayerCorrections,
    record: &Record,
    origins: Origins,
    received: &mut Received,
) -> Result<bool> {
    let seating = corrections.seating(record.id, record.time().instant(), &origins);
    if let [None] = seating.names[..] {
        return keep_out(db, record.id).map(|()| false);
    }
    let ids = players::of_seats(db, &seating.names, seating.keeps_old_name)?;
    let seats =
        ids.into_iter().zip(&record.seats).map(|(id, seat)| StoredSeat::new(id, seat.score));
    let row = batch.add(db, record, seats.collect())?;
    let origins = without_removed(origins, &seating.names);
    if corrections.holders(seating.names.iter().map(Option::as_ref)) != origins {
        log::store_origins(db, row.number, &origins)?;
    }
    if seating.keeps_old_name {
        received.games.old_names_kept.note(|| record.id.to_string());
    }
    Ok(true)
}

/// Of two versions of one game, as when a copied database finishes a paused one differently, the
/// later is preferred, and then the one that says more.
fn is_preferred(theirs: &Record, ours: &Record) -> bool {
    let rank = |game: &Record| {
        let mut nameless = game.clone();
        nameless.seats.iter_mut().for_each(|seat| seat.name = None);
        let detail = (
            game.in_match.map(|place| place.seat_lives.is_some()),
            game.setup.is_seeded,
            game.setup.is_clued,
            game.setup.digest.is_some(),
        );
        (game.is_finished(), game.time().instant(), detail, serde_json::to_string(&nameless).ok())
    };
    let is_same = ours.is_finished()
        && theirs.is_played_like(ours)
        && (&theirs.setup, theirs.in_match) == (&ours.setup, ours.in_match);
    !is_same && rank(theirs) > rank(ours)
}

/// Settles two versions of a game's original players, which differ after a reassignment by the first
/// release. A removal holds, and otherwise the names that sort first.
fn join(a: Origins, b: Origins) -> Origins {
    let a = without_removed(a, &b);
    let b = without_removed(b, &a);
    let key =
        |origins: &Origins| serde_json::to_string(origins).ok().map(|json| json.to_lowercase());
    if key(&a) <= key(&b) { a } else { b }
}
