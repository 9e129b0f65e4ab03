//! Each player's first and latest result at each word. It decides which games are rated, which word is
//! dealt next and which were missed, and it fills the gradebook.
//!
//! Unlike the standings, it does not depend on the order in which games arrive,
//! so it is never behind.

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use crate::games::hangman::{self, WordHistory};
use crate::games::{Opponents, Score, Setup};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::record::{Record, Seat};
use crate::store::errors::checked;
use crate::store::games::row_reader::RowReader;
use crate::store::games::rows::GameRow;
use crate::store::games::seat::StoredSeat;
use crate::store::players::{self, PlayerId};
use crate::store::{Database, Filter, Status};

/// Games that could be rated are also noted under this `list`, whichever list they were played on.
const RATED: &str = "";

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
    add_to(db, ("word_results", arrival), &record.setup, &record.word, game)
}

fn add_to(
    db: &Database,
    (table, arrival): (&str, Arrival),
    setup: &Setup,
    word: &str,
    game: &GameRow,
) -> Result<Opponents> {
    let opponents = setup.rated_against(word);
    let (1, Some(player)) = (game.seats.len(), game.players().next()) else { return Ok(opponents) };
    let mut upsert = db.connection.prepare_cached(&format!(
        "INSERT INTO {table} (list, player, word, first_game, last_game) VALUES (?1, ?2, ?3, ?4, ?4)
         ON CONFLICT DO UPDATE SET
             first_game = iif(NOT ?7 AND (SELECT at, id FROM games WHERE number = first_game) > (?5, ?6), ?4, first_game),
             last_game = iif(?7 OR (SELECT at, id FROM games WHERE number = last_game) < (?5, ?6), ?4, last_game)"
    ))?;
    let mut note = |list: &str| {
        let is_latest = arrival == Arrival::Latest;
        upsert.execute((list, player, word, game.number, game.at, game.id.as_bytes(), is_latest))
    };
    note(&setup.source.to_string())?;
    if opponents == Opponents::Nobody {
        return Ok(opponents);
    }
    note(RATED)?;
    let sql =
        format!("SELECT 1 FROM {table} WHERE (list, player, word, first_game) = (?, ?, ?, ?)");
    let is_first = db.exists(&sql, (RATED, player, word, game.number))?;
    Ok(if is_first { opponents } else { Opponents::Nobody })
}

/// The numbers of the games that are rated against their word, of the filter's player or everyone.
pub fn rated_games(db: &Database, filter: &Filter) -> Result<HashSet<i64>> {
    let [first, last] = player_range(db, filter)?;
    let sql = "SELECT first_game FROM word_results WHERE list = ? AND player BETWEEN ? AND ?";
    db.rows(sql, (RATED, first, last), |row| Ok(row.get(0)?))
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
    let player = player.map(|player| players::name(db, player)).transpose()?;
    fill(db, "word_results", &Filter { player, ..Filter::default() }, tick)
}

pub fn rebuild_list(db: &Database, list: &Source) -> Result<()> {
    db.execute("DELETE FROM word_results WHERE list = ?", [list])?;
    fill(db, "word_results", &Filter { list: Some(list.clone()), ..Filter::default() }, || ())
}

pub fn agree_with_games(db: &Database) -> Result<bool> {
    db.connection.execute_batch(
        "CREATE TEMP TABLE recounted (list, player, word, first_game, last_game,
                                      PRIMARY KEY (list, player, word)) WITHOUT ROWID",
    )?;
    fill(db, "recounted", &Filter::default(), || ())?;
    let sql = "SELECT (SELECT count(*) FROM recounted) = (SELECT count(*) FROM word_results)
               AND NOT EXISTS (SELECT * FROM recounted EXCEPT SELECT * FROM word_results)";
    let agree = db.value(sql, [])?;
    db.connection.execute_batch("DROP TABLE recounted")?;
    Ok(agree)
}

fn fill(db: &Database, table: &str, filter: &Filter, mut tick: impl FnMut()) -> Result<()> {
    let mut reader = RowReader::new(db);
    // The rows under `RATED` also hold other lists' games, which may be later than these.
    let arrival = if filter.list.is_some() { Arrival::Anywhere } else { Arrival::Latest };
    let columns = format!("{}, g.setup, g.word", GameRow::COLUMNS);
    filter.each_row(db, &columns, Status::Finished, |row| {
        tick();
        if let Some(setup) = reader.setup(row.get(4)?)?.filter(|setup| setup.game().is_for_one()) {
            add_to(db, (table, arrival), setup, row.get_ref(5)?.as_str()?, &GameRow::read(row)?)?;
        }
        Ok(())
    })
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
            && let Some(words) = self.saved_list(list, false)?.or_else(|| list.built_in_words())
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
