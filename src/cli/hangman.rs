//! `wordplay hangman`

use anyhow::Result;
use clap::{ArgGroup, Args};
use rand::TryRng;

use super::context::Context;
use super::options::level_parser;
use super::seating;
use super::word_options::{WordList, WordOptions};
use crate::console::{self, Console, Echo};
use crate::games::Game;
use crate::games::hangman::{self, Deck, HangmanGame, Puzzle};
use crate::lexicon::{Accents, Level, Lexicon, normalise};
use crate::play::{Match, Sitting};
use crate::record::{Day, PlayerName, Record, Setup};
use crate::store::{Filter, State, Store};
use crate::text::phrase::{counted, number};

const AGAIN: &str = "Play again?";

#[derive(Args, Default)]
#[command(group = ArgGroup::new("source").args(["level", "words", "daily", "ask"]), after_help = "\
Examples:
  wordplay hangman --level easy
  wordplay hangman --daily
  wordplay hangman --player Red --words animals.csv")]
pub(super) struct Arguments {
    /// Who plays [default: the last player here, else your login name]
    #[arg(long, value_name = "NAME", value_parser = PlayerName::typed)]
    pub player: Option<PlayerName>,
    /// How hard the built-in words are [default: normal]
    #[arg(long, value_parser = level_parser())]
    pub level: Option<Level>,
    #[command(flatten)]
    pub source: WordOptions,
    /// Play the word of the day: the same for everyone, with one try
    #[arg(long, conflicts_with_all = ["practice", "seed"])]
    pub daily: bool,
    /// Let a friend type the secret word
    #[arg(long, conflicts_with = "seed")]
    pub ask: bool,
    /// Get the same words in the same order each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save nothing
    #[arg(long)]
    pub practice: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let list = arguments.list()?;
    let store = (!arguments.practice).then(|| context.writer()).transpose()?;
    play(&mut *context.console(), store.as_ref(), arguments, &list)
}

impl Arguments {
    pub fn list(&self) -> Result<WordList> {
        match self.daily {
            true => Ok(WordList { label: Setup::DAILY.to_owned(), words: Lexicon::daily() }),
            false => self.source.list_or(Some(self.level.unwrap_or_default())),
        }
    }
}

pub(super) fn play(
    console: &mut dyn Console,
    store: Option<&Store>,
    arguments: &Arguments,
    list: &WordList,
) -> Result<()> {
    let mut sitting = Sitting::new(console, store);
    let player = seating::solo_player(&mut sitting, &HangmanGame, arguments.player.as_ref())?;
    if let Some(store) = store {
        let today = arguments.daily.then(Day::today);
        if console::is_terminal() && !finish_old_games(&mut sitting, store, &player, today)? {
            return Ok(());
        }
        if let Some(today) = today {
            return play_daily(&mut sitting, store, player, list, today);
        }
    }
    match arguments.ask {
        true => play_asked(&mut sitting, &player, arguments.source.accents()),
        false => play_list(&mut sitting, &player, list, arguments),
    }
}

fn play_list(
    sitting: &mut Sitting<'_>,
    player: &PlayerName,
    list: &WordList,
    arguments: &Arguments,
) -> Result<()> {
    let seed = arguments.seed.map_or_else(|| rand::rngs::SysRng.try_next_u64(), Ok)?;
    let mut deck = Deck::new(list.words.clone(), seed);
    let (total, is_own_list) = (list.words.len(), arguments.source.is_file());
    loop {
        let puzzle = Box::new(deck.deal());
        let setup = list.setup(&HangmanGame, hangman::rules(list.words.accents(), None));
        let progress =
            is_own_list.then(|| format!("word {} of {}", number(deck.dealt()), number(total)));
        let player = [sitting.current_name(player)?];
        sitting.play(Match::new(puzzle, setup, &player, Some(list.words.clone()), progress)?)?;
        if deck.dealt() == total {
            sitting.console().say(&format!(
                "The list is done, after {}. It now starts over.",
                counted(total, "word")
            ))?;
        }
        if !sitting.wants_another(AGAIN)? {
            return Ok(());
        }
    }
}

fn play_asked(sitting: &mut Sitting<'_>, player: &PlayerName, accents: Accents) -> Result<()> {
    loop {
        let typed = sitting
            .console()
            .ask("Friend, type the secret word (it stays hidden):", Echo::Hidden)?;
        let Ok(word) = normalise(&typed) else {
            sitting.console().say("Use 2 to 64 letters, with no digits or signs. Try again.")?;
            continue;
        };
        let (game, list) = (HangmanGame.name().to_owned(), Setup::ASKED.to_owned());
        let setup = Setup { game, list, list_digest: None, rules: hangman::rules(accents, None) };
        let player = [sitting.current_name(player)?];
        sitting.play(Match::new(
            Box::new(Puzzle::new(&word, None, accents)),
            setup,
            &player,
            None,
            None,
        )?)?;
        if !sitting.wants_another(AGAIN)? {
            return Ok(());
        }
    }
}

fn play_daily(
    sitting: &mut Sitting<'_>,
    store: &Store,
    player: PlayerName,
    list: &WordList,
    today: Day,
) -> Result<()> {
    let record = match store.read(|db| db.dailies(&player, today))?.into_iter().next() {
        Some(game) if game.record.is_finished() => {
            let names = game.record.names();
            let ending = HangmanGame.resume(&game.record, None)?.ending(&names);
            sitting.console().say(&format!(
                "{player} has already played today's word. A new one comes tomorrow.\n{ending}"
            ))?;
            game.record
        }
        Some(game) => sitting.play(Match::resume(store, game)?)?,
        None => {
            let puzzle = Box::new(hangman::word_of_the_day(&list.words, today));
            let setup = list.setup(&HangmanGame, hangman::rules(list.words.accents(), Some(today)));
            let words = Some(list.words.clone());
            sitting.play(Match::new(puzzle, setup, &[player], words, Some(today.to_string()))?)?
        }
    };
    share_if_daily(sitting, store, &record)
}

/// After the word of the day: the streak, and a result to paste to friends.
pub(super) fn share_if_daily(
    sitting: &mut Sitting<'_>,
    store: &Store,
    record: &Record,
) -> Result<()> {
    let (Some(date), Some(player)) = (record.setup.daily_date(), &record.seats[0].name) else {
        return Ok(());
    };
    let player = store.current_name(player)?;
    let streak = counted(store.read(|db| db.daily_streak(&player, date))?, "day");
    sitting
        .console()
        .say(&format!("Daily streak: {streak}. To share:\n\n{}", hangman::shareable(record, date)?))
}

/// Quitting must protect no streak, so unfinished games come first. Returns whether to play on.
fn finish_old_games(
    sitting: &mut Sitting<'_>,
    store: &Store,
    player: &PlayerName,
    daily: Option<Day>,
) -> Result<bool> {
    let filter =
        Filter { game: Some(&HangmanGame), player: Some(player.clone()), ..Filter::default() };
    while let Some(game) = store.read(|db| db.latest(&filter, State::Unfinished))? {
        if daily.is_some() && game.record.setup.daily_date() == daily {
            break;
        }
        let title =
            format!("{player} has an unfinished game, from {}.", game.record.started_at.day());
        let choices = [('c', "Continue it".to_owned()), ('r', "Resign it, as a loss".to_owned())];
        let game = Match::resume(store, game)?;
        let record = match sitting.console().choose(&title, &choices)? {
            'c' => sitting.play(game)?,
            _ => sitting.resign(game)?,
        };
        share_if_daily(sitting, store, &record)?;
        if !sitting.wants_another("Go on to a new game?")? {
            return Ok(false);
        }
    }
    Ok(true)
}
