//! `wordplay hangman`

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};

use super::Usage;
use super::context::Context;
use super::options::theme_parser;
use super::secrets::Secrets;
use super::who_plays;
use super::word_options::{WordList, WordOptions};
use crate::console::{self, Console, Echo};
use crate::games::Setup;
use crate::games::hangman::{self, Puzzle, daily};
use crate::lexicon::{Level, Matching, Source, Theme, is_turkish, normalise};
use crate::name::PlayerName;
use crate::play::{ActiveGame, Sitting};
use crate::record::Record;
use crate::render;
use crate::report::progress::PlayerProgress;
use crate::store::{Filter, Status, Store};
use crate::text::phrase::counted;
use crate::time::Day;

const AGAIN: &str = "Play again?";

#[derive(Args, Default)]
#[command(group = ArgGroup::new("source").args(["level", "theme", "words", "list", "daily", "ask"]), after_help = "\
Examples:
  wordplay hangman --level easy
  wordplay hangman --theme food
  wordplay hangman --daily
  wordplay hangman --player Red --words animals.csv
  wordplay hangman --list animals --missed")]
pub(super) struct Arguments {
    /// Who plays [default: the last player here, else your login name]
    #[arg(long, value_name = "NAME", value_parser = PlayerName::typed)]
    pub player: Option<PlayerName>,
    /// How hard the built-in words are; auto follows your rating [default: normal]
    #[arg(long, value_parser = difficulty_parser())]
    pub level: Option<Difficulty>,
    /// Built-in words on one subject
    #[arg(long, value_name = "NAME", value_parser = theme_parser(), ignore_case = true)]
    pub theme: Option<Theme>,
    #[command(flatten)]
    pub source: WordOptions,
    /// Play the word of the day: the same for everyone, with one try
    #[arg(long, conflicts_with_all = ["practice", "seed"])]
    pub daily: bool,
    /// Let a friend type the secret word
    #[arg(long, conflicts_with = "seed")]
    pub ask: bool,
    /// Play only the words that you lost last time on this list or level
    #[arg(long, conflicts_with_all = ["daily", "ask", "seed", "practice"])]
    pub missed: bool,
    /// Get the same words in the same order each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save nothing
    #[arg(long)]
    pub practice: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Difficulty {
    Fixed(Level),
    Auto,
}

fn difficulty_parser() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Level::ALL.map(Level::label).into_iter().chain(["auto"]))
        .map(|label| Level::from_label(&label).map_or(Difficulty::Auto, Difficulty::Fixed))
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    ensure!(
        arguments.level != Some(Difficulty::Auto) || arguments.seed.is_none(),
        Usage("--level auto deals by your rating, so it takes no --seed; name a level".into())
    );
    let list = arguments.list(context)?;
    ensure!(
        list.source != Source::English,
        Usage(
            "the whole dictionary has secrets that nobody should be dealt; choose a --level".into()
        )
    );
    let store = (!arguments.practice).then(|| context.writer()).transpose()?;
    arguments.source.remember(store.as_ref(), &list)?;
    play(&mut *context.console(), store.as_ref(), arguments, &list)
}

impl Arguments {
    pub fn list(&self, context: &Context) -> Result<WordList> {
        let level = match self.level {
            Some(Difficulty::Fixed(level)) => level,
            _ => Level::default(),
        };
        let named = self.theme.map(Source::Theme).or(self.daily.then_some(Source::Daily));
        match named.and_then(WordList::built_in) {
            Some(list) => Ok(list),
            None => self.source.list_or(context, Some(level)),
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
    let player = who_plays::solo_player(&mut sitting, &hangman::GAME, arguments.player.as_ref())?;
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
        true => play_asked(&mut sitting, &player, arguments.source.file.exact_accents),
        false => play_list(&mut sitting, &player, list, arguments),
    }
}

fn play_list(
    sitting: &mut Sitting<'_>,
    player: &PlayerName,
    list: &WordList,
    arguments: &Arguments,
) -> Result<()> {
    let mut secrets = match arguments.level {
        Some(Difficulty::Auto) => Secrets::near_skill(),
        _ => Secrets::of(list.clone(), arguments.seed),
    };
    // A seed deals in its own order, whatever was played before.
    let store = sitting.store.filter(|_| arguments.seed.is_none());
    if let Some(store) = store.filter(|_| arguments.missed || list.source.is_played_through()) {
        let results = secrets.results(store, player)?;
        let (progress, name) = (PlayerProgress::of(&results), secrets.name());
        if arguments.missed && progress.missed.is_empty() {
            return sitting.console().say(&format!("{player} has no missed words on {name}."));
        } else if arguments.missed {
            secrets.start_pass(Some(owned(&progress.missed)));
        } else if progress.seen == secrets.total() && progress.seen > 1 {
            let advice = if progress.missed.is_empty() {
                ""
            } else {
                " For just the missed words, add --missed."
            };
            sitting
                .console()
                .say(&format!("{player} has finished {name}, so it starts over.{advice}\n"))?;
        }
    }
    loop {
        let player = sitting.current_name(player)?;
        sitting.play(secrets.next_game(sitting.store, player.clone())?)?;
        let goes_on = match store {
            _ if !secrets.has_finished_pass() => sitting.wants_another(AGAIN)?,
            Some(store) => end_pass(
                sitting,
                store,
                &mut secrets,
                &store.current_name(&player)?,
                arguments.missed,
            )?,
            None => {
                let words = counted(secrets.total(), "word");
                sitting
                    .console()
                    .say(&format!("The list is done, after {words}. It now starts over."))?;
                sitting.wants_another(AGAIN)?
            }
        };
        if !goes_on {
            return Ok(());
        }
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

/// Gives the result of a list, and offers its missed words. Returns whether to play on.
fn end_pass(
    sitting: &mut Sitting<'_>,
    store: &Store,
    secrets: &mut Secrets,
    player: &PlayerName,
    is_only_missed: bool,
) -> Result<bool> {
    let results = secrets.results(store, player)?;
    let progress = PlayerProgress::of(&results);
    sitting.console().say(&render::progress::ending(&progress, secrets.is_on_missed()))?;
    secrets.start_pass(Some(owned(&progress.missed)).filter(|missed| !missed.is_empty()));
    match progress.missed.len() {
        0 if is_only_missed => Ok(false),
        0 => sitting.wants_another(AGAIN),
        count => sitting
            .wants_another(&format!("Play again, with the {}?", counted(count, "missed word"))),
    }
}

fn play_asked(sitting: &mut Sitting<'_>, player: &PlayerName, exact_accents: bool) -> Result<()> {
    loop {
        let typed = sitting
            .console()
            .ask("Friend, type the secret word (it stays hidden):", Echo::Hidden)?;
        let lower = Matching::for_words("", exact_accents, is_turkish(&typed)).lower_case(&typed);
        let matching = Matching::for_words(&lower, exact_accents, is_turkish(&typed));
        let Some(word) = normalise(&lower).ok().filter(|word| matching.keys(word).count() > 1)
        else {
            sitting.console().say("Use 2 to 64 letters, with no digits or signs. Try again.")?;
            continue;
        };
        let puzzle = Puzzle::new(&word, None, matching);
        let setup = Setup::new(puzzle.rules(None), Source::Asked, None);
        let player = [sitting.current_name(player)?];
        sitting.play(ActiveGame::new(Box::new(puzzle), setup, &player, None, None)?)?;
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
            let ending =
                game.record.setup.rules.resume(&game.record.transcript(), None)?.ending(&names);
            sitting.console().say(&format!(
                "{player} has already played today's word. A new one comes tomorrow.\n{ending}"
            ))?;
            game.record
        }
        Some(game) => sitting.play(ActiveGame::resume(store, game)?)?,
        None => {
            let puzzle = Box::new(daily::word_of_the_day(&list.words, today));
            let setup = list.setup(puzzle.rules(Some(today)));
            let words = Some(list.words.clone());
            sitting.play(ActiveGame::new(
                puzzle,
                setup,
                &[player],
                words,
                Some(today.to_string()),
            )?)?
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
    sitting.console().say(&format!(
        "Daily streak: {streak}. To share:\n\n{}",
        daily::shareable(&record.transcript(), record.setup.rules.matching(), date)?
    ))
}

/// Quitting must protect no streak, so unfinished games come first. Returns whether to play on.
fn finish_old_games(
    sitting: &mut Sitting<'_>,
    store: &Store,
    player: &PlayerName,
    daily: Option<Day>,
) -> Result<bool> {
    let filter =
        Filter { game: Some(&hangman::GAME), player: Some(player.clone()), ..Filter::default() };
    while let Some(game) = store.read(|db| db.latest(&filter, Status::Unfinished))? {
        if daily.is_some() && game.record.setup.daily_date() == daily {
            break;
        }
        let title =
            format!("{player} has an unfinished game, from {}.", game.record.started_at.day());
        let choices = [('c', "Continue it".to_owned()), ('r', "Resign it, as a loss".to_owned())];
        let game = ActiveGame::resume(store, game)?;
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
