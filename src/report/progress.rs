//! The gradebook: each player's results on each word of each list.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Value, json};

use crate::games::hangman::{self, daily};
use crate::lexicon::{Lexicon, Source};
use crate::name::PlayerName;
use crate::store::{Database, Filter, PlayerResults, WordResult};
use crate::text::cell::guarded;
use crate::time::Day;

/// The cells of the CSV grid: won at the first try, won later, and lost at the latest.
const CSV_MARKS: [&str; 3] = ["first", "later", "missed"];

pub(crate) struct Gradebook {
    /// With a list, the gradebook is that list's alone.
    pub filter: Filter,
    pub players: Vec<PlayerName>,
    pub lists: Vec<ListProgress>,
}

pub(crate) struct ListProgress {
    pub source: Source,
    /// The saved list or the theme, else the words played.
    pub words: Vec<String>,
    pub saved: Option<Lexicon>,
    /// How many words there are to finish. A level has more than those played.
    total: usize,
    /// For each of the gradebook's players.
    pub results: Vec<PlayerResults>,
}

/// How far one player is on one list.
pub(crate) struct PlayerProgress<'a> {
    pub seen: usize,
    pub first_try: usize,
    pub missed: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    FirstTry,
    Later,
    Missed,
    Unseen,
}

impl Mark {
    pub fn of(result: Option<&WordResult>) -> Self {
        match result {
            None => Self::Unseen,
            Some(WordResult { lost_latest: true, .. }) => Self::Missed,
            Some(WordResult { won_first: true, .. }) => Self::FirstTry,
            Some(_) => Self::Later,
        }
    }
}

impl<'a> PlayerProgress<'a> {
    pub fn of(results: &'a PlayerResults) -> Self {
        let missed = results.iter().filter(|(_, result)| result.lost_latest);
        Self {
            seen: results.len(),
            first_try: results.values().filter(|result| result.won_first).count(),
            missed: missed.map(|(word, _)| word.as_str()).collect(),
        }
    }
}

impl Gradebook {
    pub fn gather(db: &Database, filter: Filter) -> Result<Self> {
        let boards = db.boards(&Filter::of_game(&hangman::GAME))?;
        let everyone = boards.into_iter().flat_map(|board| board.entries).map(|entry| entry.player);
        let mut players = filter.player.clone().map_or_else(|| everyone.collect(), |one| vec![one]);
        players.sort_by_cached_key(|name| super::natural_order(name.key()));
        let mut sources =
            filter.list.clone().map_or_else(|| db.sources(), |list| Ok(vec![list]))?;
        sources.retain(|list| {
            filter.list.is_some() || matches!(list, Source::File(_) | Source::Other(_))
        });
        sources.sort_by_cached_key(|list| super::natural_order(list.name()));
        let mut lists = Vec::new();
        for source in sources {
            let list = ListProgress::gather(db, source, &players, &filter)?;
            if filter.list.is_some() || !list.words.is_empty() {
                lists.push(list);
            }
        }
        Ok(Self { filter, players, lists })
    }

    /// The list, if the gradebook is about one.
    pub fn one_list(&self) -> Option<&ListProgress> {
        self.filter.list.as_ref().and(self.lists.first())
    }

    pub fn json(&self) -> Value {
        let of_list = |list: &ListProgress| {
            let players = self.players.iter().zip(&list.results).map(|(player, results)| {
                let PlayerProgress { seen, first_try, missed } = PlayerProgress::of(results);
                json!({ "player": player, "seen": seen, "first_try": first_try, "missed": missed })
            });
            json!({ "list": list.source.to_string(), "words": list.words, "players": Value::from_iter(players) })
        };
        self.one_list().map_or_else(|| self.lists.iter().map(of_list).collect(), of_list)
    }

    /// A row a player. It has no fractions, which a spreadsheet would take for dates.
    pub fn csv(&self) -> Result<String> {
        let mut header = vec!["player".to_owned()];
        let mut rows: Vec<_> = self.players.iter().map(|player| vec![player.to_string()]).collect();
        if let Some(list) = self.one_list() {
            header.extend(
                list.words.iter().cloned().chain(["seen", "first_try", "missed"].map(String::from)),
            );
            for (row, results) in rows.iter_mut().zip(&list.results) {
                let mark = |word| {
                    CSV_MARKS.get(Mark::of(results.get(word)) as usize).copied().unwrap_or_default()
                };
                let PlayerProgress { seen, first_try, missed } = PlayerProgress::of(results);
                row.extend(list.words.iter().map(|word| mark(word).to_owned()));
                row.extend([seen, first_try, missed.len()].map(|count| count.to_string()));
            }
        } else {
            for list in &self.lists {
                header.push(list.source.name().to_owned());
                for (row, results) in rows.iter_mut().zip(&list.results) {
                    let first_try = PlayerProgress::of(results).first_try;
                    row.push(if results.is_empty() {
                        String::new()
                    } else {
                        first_try.to_string()
                    });
                }
            }
        }
        let guard = |row: Vec<String>| row.iter().map(|cell| guarded(cell).into_owned()).collect();
        super::csv_grid([header].into_iter().chain(rows).map(guard))
    }
}

impl ListProgress {
    fn gather(
        db: &Database,
        source: Source,
        players: &[PlayerName],
        filter: &Filter,
    ) -> Result<Self> {
        let built_in = source.built_in_words();
        let theme = if source.is_played_through() { built_in.clone() } else { None };
        let saved = db.saved_list(&source, false)?.or(theme);
        let mut by_player = db.word_results(&source, filter)?;
        let daily_words = if source == Source::Daily { built_in.as_ref() } else { None };
        let todays = daily_words.map(|words| daily::word_of_the_day(words, Day::today()));
        let belongs = |word: &String| {
            saved.as_ref().is_none_or(|saved| saved.contains(word))
                && todays.as_ref().is_none_or(|todays| todays.secret() != word)
        };
        let mut results: Vec<_> =
            players.iter().map(|player| by_player.remove(player).unwrap_or_default()).collect();
        results.iter_mut().for_each(|results| results.retain(|word, _| belongs(word)));
        let words: Vec<_> = match &saved {
            Some(saved) => saved.words().map(str::to_owned).collect(),
            None => BTreeSet::from_iter(results.iter().flat_map(|results| results.keys().cloned()))
                .into_iter()
                .collect(),
        };
        let total = built_in.map_or(words.len(), |all| all.len());
        Ok(Self { source, words, saved, total, results })
    }

    /// How many players have had this word, and how many of them won it at the first try.
    pub fn tries_at(&self, word: &str) -> (usize, usize) {
        let results = self.results.iter().filter_map(|results| results.get(word));
        (results.clone().count(), results.filter(|result| result.won_first).count())
    }

    pub fn is_finished(&self, results: &PlayerResults) -> bool {
        !results.is_empty() && results.len() == self.total
    }

    pub fn players_finished(&self) -> usize {
        self.results.iter().filter(|results| self.is_finished(results)).count()
    }
}
