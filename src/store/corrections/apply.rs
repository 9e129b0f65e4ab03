//! Bringing games, players and lists in line with new corrections, whether those were made here or
//! have come from another machine.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};

use super::log::{
    StoredCorrection, entries, load, next_instant, parsed, store_origins, stored_origins,
    without_removed,
};
use crate::corrections::{Correction, Corrections, ListCorrections, Origins, PlayerCorrections};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::store::derived::{standings, word_results};
use crate::store::errors::damaged;
use crate::store::games::rows::GameRow;
use crate::store::players::{self, PlayerId};
use crate::store::{Database, lists};
use crate::text::phrase::Occurrences;

/// Makes corrections here, in this order.
pub fn make(db: &Database, corrections: impl IntoIterator<Item = Correction>) -> Result<()> {
    let first = next_instant(db)?;
    let entry = |(correction, later)| {
        Ok((first.saturating_add(later), serde_json::to_string(&correction)?))
    };
    add(db, &corrections.into_iter().zip(0..).map(entry).collect::<Result<_>>()?).map(drop)
}

/// Logs new corrections and applies them. Returns the games in which a seat had to keep its old name.
pub fn add(db: &Database, new: &BTreeSet<StoredCorrection>) -> Result<Occurrences> {
    let before = load(db)?.players;
    for (at, json) in new {
        db.execute("INSERT OR IGNORE INTO mends (at, mend) VALUES (?, ?)", (at, json))?;
    }
    let (log, new) = (parsed(&entries(db)?), parsed(new));
    let after = Corrections::new(&log);
    if new.iter().any(|(_, correction)| correction.is_about_lists()) {
        to_lists(db, &after.lists)?;
    }
    let (mut touched, mut games) = (Vec::new(), BTreeSet::new());
    for name in related_names(&log, &new) {
        let Some(player) = players::find_exactly(db, name)? else { continue };
        games.extend(
            db.column::<i64>("SELECT number FROM player_games WHERE player = ?", [player])?,
        );
        touched.push((player, name));
    }
    for (_, correction) in &new {
        if let Correction::Reassign { game, .. } = correction {
            games.extend(GameRow::with_id(db, *game)?.map(|game| game.number));
        }
    }
    // The names are about to change hands, so each game notes whose they were.
    for &number in &games {
        origins_of(db, &before, number, true)?;
    }
    for (player, name) in touched {
        // Renaming the player's row leaves all their games and figures right.
        let holder = before.holder(name);
        let now = after.players.now(&holder);
        if *now != holder && players::find_exactly(db, &now.0)?.is_none_or(|other| other == player)
        {
            players::set_name(db, player, &now.0)?;
        }
    }
    let mut changes = Changes::default();
    for number in games {
        if let Some(game) = GameRow::load(db, number)? {
            changes.reseat(db, &after.players, game, origins_of(db, &before, number, false)?)?;
        }
    }
    if !new.is_empty() {
        players::mark_pupils(db, &after)?;
    }
    let old_names_kept = changes.finish(db)?;
    players::forget_those_without_games(db)?;
    Ok(old_names_kept)
}

/// The names whose games new corrections may move: their own, and all that the log ties to those.
fn related_names<'a>(
    log: &'a [(i64, Correction)],
    new: &'a [(i64, Correction)],
) -> HashSet<&'a PlayerName> {
    let of_players = |log: &'a [(i64, Correction)]| {
        log.iter()
            .filter(|(_, correction)| !matches!(correction, Correction::Reassign { .. }))
            .map(|(_, correction)| correction.names())
    };
    let mut related: HashSet<_> = of_players(new).flatten().collect();
    loop {
        let tied = of_players(log).filter(|names| names.iter().any(|name| related.contains(name)));
        let more: Vec<_> = tied.flatten().filter(|name| !related.contains(name)).collect();
        if more.is_empty() {
            return related;
        }
        related.extend(more);
    }
}

/// A game's origins, which with `must_store` are noted if they are not yet.
fn origins_of(
    db: &Database,
    corrections: &PlayerCorrections,
    number: i64,
    must_store: bool,
) -> Result<Origins> {
    let sql = format!("SELECT {}, origins FROM games g WHERE number = ?", GameRow::COLUMNS);
    let (game, stored) =
        db.row(&sql, [number], |row| Ok((GameRow::read(row), stored_origins(row, 4)?)))?;
    if let Some(stored) = stored {
        return Ok(stored);
    }
    let holder = |player| Ok(corrections.holder(&players::name(db, player)?));
    let holders = game?.seats.into_iter().map(|seat| seat.player().map(holder).transpose());
    let origins = holders.collect::<Result<_>>()?;
    if must_store {
        store_origins(db, number, &origins)?;
    }
    Ok(origins)
}

/// Changes to stored games, after which the derived figures must catch up.
#[derive(Default)]
pub struct Changes {
    players: BTreeSet<PlayerId>,
    is_any: bool,
    old_names_kept: Occurrences,
}

impl Changes {
    /// Gives a game the players that its origins lead to. One played alone goes with its player.
    pub fn reseat(
        &mut self,
        db: &Database,
        corrections: &PlayerCorrections,
        mut game: GameRow,
        origins: Origins,
    ) -> Result<()> {
        ensure!(
            origins.len() == game.seats.len(),
            damaged("a game's original players do not fit its seats")
        );
        let seating = corrections.seating(game.id, game.at, &origins);
        if let [None] = seating.names[..] {
            return self.remove(db, game);
        }
        store_origins(db, game.number, &without_removed(origins, &seating.names))?;
        let ids = players::of_seats(db, &seating.names, seating.keeps_old_name)?;
        if game.seats.iter().map(|seat| seat.0).ne(ids.iter().copied()) {
            self.note(&game);
            game.change(db, |game| {
                game.seats.iter_mut().zip(ids).for_each(|(seat, id)| seat.0 = id)
            })?;
            self.note(&game);
        }
        if seating.keeps_old_name {
            self.old_names_kept.note(|| game.id.to_string());
        }
        Ok(())
    }

    pub fn remove(&mut self, db: &Database, game: GameRow) -> Result<()> {
        self.note(&game);
        game.remove(db)
    }

    /// Notes a game that is about to change, or just has.
    pub fn note(&mut self, game: &GameRow) {
        self.is_any = true;
        // Only a game played alone has a result at a word.
        if game.seats.len() == 1 {
            self.players.extend(game.players());
        }
    }

    pub fn finish(self, db: &Database) -> Result<Occurrences> {
        for player in self.players {
            word_results::rebuild(db, Some(player), || ())?;
        }
        if self.is_any {
            players::forget_those_without_games(db)?;
            standings::mark_behind(db)?;
        }
        Ok(self.old_names_kept)
    }
}

/// Brings the saved lists and the games' labels in line with the corrections.
pub fn to_lists(db: &Database, corrections: &ListCorrections) -> Result<()> {
    let mut moved = lists::rows(db)?;
    moved.retain(|list| {
        corrections.is_removed(&list.label, list.saved_at)
            || corrections.new_label(&list.label, Some(&list.digest)).is_some()
    });
    // All go first, since one may move to the label that another is leaving.
    for list in &moved {
        db.execute("DELETE FROM lists WHERE label = ?", [&list.label])?;
    }
    for list in moved {
        lists::offer(db, corrections, list)?;
    }
    let setups: Vec<(i64, String, Option<String>)> =
        db.rows("SELECT id, list, list_digest FROM setups", [], |row| Ok(row.try_into()?))?;
    let mut changed = HashSet::new();
    for (id, label, digest) in &setups {
        if let Some(new_label) = corrections.new_label(label, digest.as_deref()) {
            db.execute("UPDATE setups SET list = ? WHERE id = ?", (new_label, id))?;
            // The menu's choice ends with the list's label.
            let sql = "UPDATE players SET last_words = replace(last_words, ?1, ?2)
                       WHERE substr(last_words, -length(?1)) = ?1";
            db.execute(sql, (label, new_label))?;
            changed.extend([label, new_label].map(Source::from_label));
        }
    }
    changed.iter().try_for_each(|list| word_results::rebuild_list(db, list))?;
    if changed.is_empty() { Ok(()) } else { standings::mark_behind(db) }
}
