//! `wordplay hangman`

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};

use super::Usage;
use super::context::Context;
use super::options::theme_parser;
use super::secrets::Secrets;
use super::word_choice::{AUTO, WordChoice, Words};
use super::word_list::WordList;
use super::word_options::WordOptions;
use super::{daily, who_plays};
use crate::console::{self, Typing};
use crate::games::Setup;
use crate::games::hangman::{self, Puzzle};
use crate::lexicon::{Level, Matching, Source, is_turkish, normalise};
use crate::name::PlayerName;
use crate::play::{ActiveGame, Sitting};
use crate::render;
use crate::report::progress::PlayerProgress;
use crate::store::{Filter, Status, Store};
use crate::text::phrase::counted;
use crate::time::Day;

const AGAIN: &str = "Play again?";

#[derive(Args)]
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
    player: Option<PlayerName>,
    /// How hard the built-in words are; auto follows your rating [default: normal]
    #[arg(long, value_parser = difficulty_parser())]
    level: Option<Words>,
    /// Built-in words on one subject
    #[arg(long, value_name = "NAME", value_parser = theme_parser(), ignore_case = true)]
    theme: Option<Source>,
    #[command(flatten)]
    source: WordOptions,
    /// Play the word of the day: the same for everyone, with one try
    #[arg(long, conflicts_with_all = ["practice", "seed"])]
    daily: bool,
    /// Let a friend type the secret word
    #[arg(long, conflicts_with = "seed")]
    ask: bool,
    /// Play only the words that you lost last time on this list or level
    #[arg(long, conflicts_with_all = ["daily", "ask", "seed", "practice"])]
    missed: bool,
    /// Get the same words in the same order each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save nothing
    #[arg(long)]
    practice: bool,
}

fn difficulty_parser() -> impl TypedValueParser<Value = Words> {
    PossibleValuesParser::new(Level::ALL.map(Level::label).into_iter().chain([AUTO]))
        .map(|label| Words::from_label(&label))
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let usual =
        arguments.theme.clone().map(Words::From).or(arguments.level.clone()).unwrap_or_default();
    ensure!(
        usual != Words::Auto || arguments.seed.is_none(),
        Usage("--level auto deals by your rating, so it takes no --seed; name a level".into())
    );
    let mut list = arguments.source.list_or(context, usual.source())?;
    ensure!(
        list.source != Source::English,
        Usage(
            "the whole dictionary has secrets that nobody should be dealt; choose a --level".into()
        )
    );
    let store = (!arguments.practice).then(|| context.writer()).transpose()?;
    arguments.source.remember(store.as_ref(), &mut list)?;
    let mut console = context.console();
    let sitting = &mut Sitting::new(&mut *console, store.as_ref());
    let player = who_plays::solo_player(sitting, &hangman::GAME, arguments.player.as_ref())?;
    if let Some(store) = store.as_ref().filter(|_| arguments.daily) {
        return daily::play(sitting, store, player);
    }
    let words = match usual {
        Words::Auto => Words::Auto,
        _ => Words::From(if arguments.ask { Source::Asked } else { list.source.clone() }),
    };
    let choice = WordChoice { words, is_missed: arguments.missed };
    let options =
        Options { seed: arguments.seed, exact_accents: arguments.source.file.exact_accents };
    play(sitting, &player, &choice, list, options)
}

/// What only the command line can ask for.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    seed: Option<u64>,
    exact_accents: bool,
}

/// `list` has the words of the choice, if it names any.
pub(super) fn play(
    sitting: &mut Sitting<'_>,
    player: &PlayerName,
    choice: &WordChoice,
    list: WordList,
    Options { seed, exact_accents }: Options,
) -> Result<()> {
    let store = sitting.store;
    let remember = || store.map_or(Ok(true), |store| choice.remember(store, player));
    let is_remembered = remember()?;
    if !finish_old_games(sitting, player, None)? {
        return Ok(());
    }
    let played = match choice.words {
        Words::From(Source::Asked) => play_asked(sitting, player, exact_accents),
        Words::Auto => play_list(sitting, player, Secrets::near_skill()?, choice.is_missed),
        Words::From(_) => play_list(sitting, player, Secrets::of(list, seed), choice.is_missed),
    };
    // A newcomer is in the database only from their first move on.
    played.and(if is_remembered { Ok(()) } else { remember().map(drop) })
}

fn play_list(
    sitting: &mut Sitting<'_>,
    player: &PlayerName,
    mut secrets: Secrets,
    is_missed: bool,
) -> Result<()> {
    // A seed deals in its own order, whatever was played before.
    let store = sitting.store.filter(|_| !secrets.is_seeded());
    if let Some(store) = store.filter(|_| is_missed || secrets.is_played_through()) {
        let results = secrets.results(store, player)?;
        let (progress, name) = (PlayerProgress::of(&results), secrets.name());
        if is_missed && progress.missed.is_empty() {
            return sitting.say(&format!("{player} has no missed words on {name}."));
        } else if is_missed {
            secrets.start_pass(&progress.missed);
        } else if progress.seen == secrets.total() && progress.seen > 1 {
            let advice = if progress.missed.is_empty() {
                ""
            } else {
                " For just the missed words, add --missed."
            };
            sitting.say(&format!("{player} has finished {name}, so it starts over.{advice}\n"))?;
        }
    }
    loop {
        let player = sitting.current_name(player)?;
        sitting.play(secrets.next_game(sitting.store, player.clone())?)?;
        let goes_on = match store {
            _ if !secrets.has_finished_pass() => sitting.wants_another(AGAIN)?,
            Some(store) => {
                end_pass(sitting, store, &mut secrets, &store.current_name(&player)?, is_missed)?
            }
            None => {
                let words = counted(secrets.total(), "word");
                sitting.say(&format!("The list is done, after {words}. It now starts over."))?;
                sitting.wants_another(AGAIN)?
            }
        };
        if !goes_on {
            return Ok(());
        }
    }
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
    sitting.say(&render::progress::ending(&progress, secrets.is_on_missed()))?;
    secrets.start_pass(&progress.missed);
    match progress.missed.len() {
        0 if is_only_missed => sitting.offer_review().map(|()| false),
        0 => sitting.wants_another(AGAIN),
        count => sitting
            .wants_another(&format!("Play again, with the {}?", counted(count, "missed word"))),
    }
}

fn play_asked(sitting: &mut Sitting<'_>, player: &PlayerName, exact_accents: bool) -> Result<()> {
    loop {
        let typed = sitting
            .console()
            .ask("Friend, type the secret word (it stays hidden):", Typing::Hidden)?;
        let lower = Matching::for_words("", exact_accents, is_turkish(&typed)).lower_case(&typed);
        let matching = Matching::for_words(&lower, exact_accents, is_turkish(&typed));
        let Some(word) = normalise(&lower).ok().filter(|word| matching.keys(word).count() > 1)
        else {
            sitting.say("Use 2 to 64 letters, with no digits or signs. Try again.")?;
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

/// Quitting must protect no streak, so in a terminal unfinished games come first, but for the word
/// of the `daily` date. Returns whether to play on.
pub(super) fn finish_old_games(
    sitting: &mut Sitting<'_>,
    player: &PlayerName,
    daily: Option<Day>,
) -> Result<bool> {
    let Some(store) = sitting.store.filter(|_| console::is_terminal()) else { return Ok(true) };
    let filter = Filter { game: Some(&hangman::GAME), ..Filter::of_player(player) };
    while let Some(game) = store.read(|db| db.newest(&filter, Status::Unfinished, 1))?.pop() {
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
        daily::share(sitting, store, &record)?;
        if !sitting.wants_another("Go on to a new game?")? {
            return Ok(false);
        }
    }
    Ok(true)
}
