//! Each player's first and latest result at each word. It decides which word is dealt next and which
//! were missed, and it fills the gradebook. Beside it, `rated_games` has each player's first game at
//! each word that could be rated, on whichever list.
//!
//! Unlike the standings, these do not depend on the order in which games arrive,
//! so they are never behind.

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use crate::games::hangman::{self, WordHistory};
use crate::games::{Opponents, Score};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::record::{Record, Seat};
use crate::store::errors::checked;
use crate::store::games::row_reader::RowReader;
use crate::store::games::rows::GameRow;
use crate::store::games::seat::StoredSeat;
use crate::store::players::{self, PlayerId};
use crate::store::{Database, Filter, Status};

#[derive(Clone, Copy)]
pub(crate) struct WordResult {
    pub won_first: bool,
    /// Won at the first try, with no hint and at most one wrong letter.
    pub is_clean: bool,
    pub lost_latest: bool,
}

impl WordResult {
    fn of_first_try(score: Score, moves: &str) -> Self {
        let is_clean = score.won() && score.incorrect <= 1 && !hangman::has_hint(moves);
        Self { won_first: score.won(), is_clean, lost_latest: score.lost() }
    }
}

/// One player's results on one list, by word.
pub(crate) type PlayerResults = BTreeMap<String, WordResult>;

/// Where a game stands among those noted so far.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// This saves looking up two other games, which is much of a long import's time.
    Latest,
    Anywhere,
}

/// Notes a finished game, and returns whom it is rated against.
pub fn add(db: &Database, record: &Record, game: &GameRow, arrival: Arrival) -> Result<Opponents> {
    let (setup, word) = (&record.setup, &record.word);
    let opponents = setup.rated_against(word);
    let (1, Some(player)) = (game.seats.len(), game.players().next()) else { return Ok(opponents) };
    let (number, at, id) = (game.number, game.at, game.id.as_bytes());
    let is_latest = arrival == Arrival::Latest;

    let sql = "INSERT INTO word_results (list, player, word, first_game, last_game)
               VALUES (?7, ?1, ?2, ?3, ?3)
               ON CONFLICT DO UPDATE SET
                   first_game = iif(NOT ?6 AND (SELECT at, id FROM games WHERE number = first_game) > (?4, ?5), ?3, first_game),
                   last_game = iif(?6 OR (SELECT at, id FROM games WHERE number = last_game) < (?4, ?5), ?3, last_game)";
    db.execute(sql, (player, word, number, at, id, is_latest, &setup.source))?;
    if opponents == Opponents::Nobody {
        return Ok(opponents);
    }
    let sql = "INSERT INTO rated_games (player, word, game) VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET game = ?3
               WHERE NOT ?6 AND (SELECT at, id FROM games WHERE number = game) > (?4, ?5)";
    let is_first = db.update(sql, (player, word, number, at, id, is_latest))?;
    Ok(if is_first { opponents } else { Opponents::Nobody })
}

/// The numbers of the games that are rated against their word, of the filter's player or everyone.
pub fn rated_games(db: &Database, filter: &Filter) -> Result<HashSet<i64>> {
    let sql = "SELECT game FROM rated_games WHERE player BETWEEN ? AND ?";
    db.rows(sql, player_range(db, filter)?, |row| Ok(row.get(0)?))
}

fn player_range(db: &Database, filter: &Filter) -> Result<[PlayerId; 2]> {
    Ok(match &filter.player {
        Some(name) => players::find(db, name)?.map_or([1, 0], |player| [player; 2]),
        None => [PlayerId::MIN, PlayerId::MAX],
    })
}

/// Works the results out again: everyone's, or one player's. `tick` is called for each game.
pub fn rebuild(db: &Database, player: Option<PlayerId>, tick: impl FnMut()) -> Result<()> {
    db.execute("DELETE FROM word_results WHERE player = coalesce(?, player)", [player])?;
    db.execute("DELETE FROM rated_games WHERE player = coalesce(?, player)", [player])?;
    let player = player.map(|player| players::name(db, player)).transpose()?;
    Tally::recount(db, &Filter { player, ..Filter::default() }, tick)?.save(db)
}

/// For a list of the user's own, whose games are never rated.
pub fn rebuild_list(db: &Database, list: &Source) -> Result<()> {
    db.execute("DELETE FROM word_results WHERE list = ?", [list])?;
    Tally::recount(db, &Filter { list: Some(list.clone()), ..Filter::default() }, || ())?.save(db)
}

pub fn agree_with_games(db: &Database) -> Result<bool> {
    Ok(Tally::stored(db)? == Tally::recount(db, &Filter::default(), || ())?)
}

/// The rows of both tables, by their keys.
#[derive(Default, PartialEq)]
struct Tally {
    first_and_last: HashMap<(String, PlayerId, String), (i64, i64)>,
    rated: HashMap<(PlayerId, String), i64>,
}

impl Tally {
    fn recount(db: &Database, filter: &Filter, mut tick: impl FnMut()) -> Result<Self> {
        let (mut tally, mut reader) = (Self::default(), RowReader::new(db));
        filter.each_row(db, "g.setup, g.seats, g.number, g.word", Status::Finished, |row| {
            tick();
            let Some(setup) = reader.setup(row.get(0)?)? else { return Ok(()) };
            let [seat] = StoredSeat::read(row, 1)?[..] else { return Ok(()) };
            let Some(player) = seat.player() else { return Ok(()) };
            let (number, word): (i64, String) = (row.get(2)?, row.get(3)?);
            if setup.rated_against(&word) != Opponents::Nobody {
                tally.rated.entry((player, word.clone())).or_insert(number);
            }
            let key = (setup.source.to_string(), player, word);
            let (_, last) = tally.first_and_last.entry(key).or_insert((number, number));
            *last = number;
            Ok(())
        })?;
        Ok(tally)
    }

    fn stored(db: &Database) -> Result<Self> {
        let sql = "SELECT list, player, word, first_game, last_game FROM word_results";
        let first_and_last = db.rows(sql, [], |row| {
            let (list, player, word, first, last) = row.try_into()?;
            Ok(((list, player, word), (first, last)))
        })?;
        let rated = db.rows("SELECT player, word, game FROM rated_games", [], |row| {
            let (player, word, game) = row.try_into()?;
            Ok(((player, word), game))
        })?;
        Ok(Self { first_and_last, rated })
    }

    /// Rows are added fastest in the order of their keys.
    fn save(self, db: &Database) -> Result<()> {
        let sql = "INSERT INTO word_results (list, player, word, first_game, last_game)
                   VALUES (?, ?, ?, ?, ?)";
        for ((list, player, word), (first, last)) in BTreeMap::from_iter(self.first_and_last) {
            db.execute(sql, (list, player, word, first, last))?;
        }
        let sql = "INSERT INTO rated_games (player, word, game) VALUES (?, ?, ?)";
        for ((player, word), game) in BTreeMap::from_iter(self.rated) {
            db.execute(sql, (player, word, game))?;
        }
        Ok(())
    }
}

impl Database {
    /// The results on a list, of the filter's player or everyone, and within its days.
    pub fn word_results(
        &self,
        list: &Source,
        filter: &Filter,
    ) -> Result<HashMap<PlayerName, PlayerResults>> {
        let mut results: HashMap<PlayerName, PlayerResults> = HashMap::default();
        if filter.since.is_some() || filter.until.is_some() {
            let filter = Filter { list: Some(list.clone()), ..filter.clone() };
            self.each_game(&filter, Status::Finished, |game| {
                if let [Seat { name: Some(name), score }] = &game.record.seats[..] {
                    let first = WordResult::of_first_try(*score, &game.record.moves);
                    let of_player = results.entry(name.clone()).or_default();
                    of_player.entry(game.record.word).or_insert(first).lost_latest = score.lost();
                }
                Ok(())
            })?;
            return Ok(results);
        }
        // A class's pupils are looked up one by one, so that other classes cost nothing.
        let ranges = match &filter.class {
            Some(class) if filter.player.is_none() => players::find_all(self, &class.pupils)?
                .into_iter()
                .map(|pupil| [pupil; 2])
                .collect(),
            _ => vec![player_range(self, filter)?],
        };
        let sql = r#"SELECT player, r.word, f.seats, f.moves, instr(l.seats, '"lost"') > 0
                     FROM word_results r JOIN games f ON f.number = first_game JOIN games l ON l.number = last_game
                     WHERE list = ? AND player BETWEEN ? AND ?"#;
        let mut reader = RowReader::new(self);
        for [first, last] in ranges {
            self.rows::<_, ()>(sql, (list, first, last), |row| {
                let Some(seat) = StoredSeat::read(row, 2)?.pop() else { return Ok(()) };
                let first_try = WordResult::of_first_try(seat.score(), row.get_ref(3)?.as_str()?);
                let of_player = results.entry(reader.name(row.get(0)?)?).or_default();
                of_player.insert(
                    checked(row.get(1)?)?,
                    WordResult { lost_latest: row.get(4)?, ..first_try },
                );
                Ok(())
            })?;
        }
        Ok(results)
    }

    pub fn results_of(&self, list: &Source, player: &PlayerName) -> Result<PlayerResults> {
        Ok(self.word_results(list, &Filter::of_player(player))?.into_values().flatten().collect())
    }

    /// How many words that are still on a list the player lost at the latest try.
    pub fn missed_words(&self, list: &Source, player: &PlayerName) -> Result<usize> {
        let mut missed = self.results_of(list, player)?;
        missed.retain(|_, result| result.lost_latest);
        if !missed.is_empty()
            && let Some(words) = self.list_words(list, false)?
        {
            missed.retain(|word, _| words.contains(word));
        }
        Ok(missed.len())
    }

    /// What a player has played of these lists.
    pub fn word_history(&self, name: &PlayerName, lists: &[&Source]) -> Result<WordHistory> {
        let salt = name
            .key()
            .bytes()
            .fold(self.salt()? as u64, |salt, byte| salt.rotate_left(7) ^ u64::from(byte));
        let mut history = WordHistory { salt, ..WordHistory::default() };
        let Some(player) = players::find(self, name)? else { return Ok(history) };
        let results = |list: &Source| -> Result<Vec<(String, i64)>> {
            let sql = "SELECT word, last_game FROM word_results WHERE list = ? AND player = ?";
            self.rows(sql, (list, player), |row| Ok(row.try_into()?))
        };
        for list in lists {
            history.finished.extend(results(list)?);
        }
        if lists.iter().any(|list| list.is_from_levels()) {
            history.seen.extend(results(&Source::Daily)?.into_iter().map(|(word, _)| word));
        }
        Filter::of_player(name).each_row(self, "g.word", Status::Unfinished, |row| {
            history.seen.insert(row.get(0)?);
            Ok(())
        })?;
        Ok(history)
    }
}
