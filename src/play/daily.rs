//! The word of the day.

use anyhow::Result;

use super::hangman::finish_old_games;
use super::word_list::WordList;
use crate::console;
use crate::games::hangman::daily;
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::play::{ActiveGame, Sitting};
use crate::record::Record;
use crate::store::Store;
use crate::text::phrase::counted;
use crate::time::Day;

pub(super) fn play(sitting: &mut Sitting<'_>, store: &Store, player: PlayerName) -> Result<()> {
    let today = Day::today();
    if !finish_old_games(sitting, &player, Some(today))? {
        return Ok(());
    }
    let record = match store.read(|db| db.dailies(&player, today))?.into_iter().next() {
        Some(game) if game.record.is_finished() => {
            let record = game.record;
            sitting.say(&format!(
                "{player} has already played today's word. A new one comes tomorrow."
            ))?;
            // Whoever sits at a terminal may be the next to play.
            if !console::is_terminal() {
                let round = record.resume(None)?;
                sitting.say(&round.ending(&record.names()))?;
            }
            record
        }
        Some(game) => sitting.play(ActiveGame::resume(store, game)?)?,
        None => {
            let list = WordList::built_in(Source::Daily)?;
            let puzzle = Box::new(daily::word_of_the_day(&list.words, today));
            let setup = list.setup(puzzle.rules(Some(today)));
            let (words, note) = (Some(list.words), Some(today.to_string()));
            sitting.play(ActiveGame::new(puzzle, setup, &[player], words, note)?)?
        }
    };
    share(sitting, store, &record)
}

/// If this was a word of the day: the streak, and a result to paste to friends.
pub(super) fn share(sitting: &mut Sitting<'_>, store: &Store, record: &Record) -> Result<()> {
    let (Some(date), Some(player)) = (record.setup.daily_date(), &record.seats[0].name) else {
        return Ok(());
    };
    let player = store.current_name(player)?;
    let streak = store.read(|db| db.daily_streak(&player, date))?;
    let result =
        daily::shareable(&record.transcript(), record.setup.rules.matching(), date, streak)?;
    sitting.say(&format!("Daily streak: {}. To share:\n\n{result}", counted(streak, "day")))
}
