//! `wordplay ghost`

use anyhow::{Context as _, Result, bail};
use clap::Args;

use crate::cli::Usage;
use crate::cli::context::Context;
use crate::cli::list_options::ListOptions;
use crate::cli::options::number_in;
use crate::games::ghost::{self, Ghost, GhostError, GhostRules, PLAYERS};
use crate::lexicon::Lexicon;
use crate::name::PlayerName;
use crate::play::{Series, Sitting, players};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay ghost Red Blue
  wordplay ghost Red Blue Gold --min-length 4 --lives 5
  wordplay ghost Red Blue --bluff --both-ends")]
pub struct Arguments {
    /// Two to four players, in seat order [default: ask]
    #[arg(value_name = "NAME", value_parser = PlayerName::typed)]
    names: Vec<PlayerName>,
    #[command(flatten)]
    source: ListOptions,
    #[command(flatten)]
    rules: RuleOptions,
    /// Check no letter, and let the next player challenge
    #[arg(long)]
    bluff: bool,
    /// Play a match: last place takes a letter of GHOST, and N letters are out
    #[arg(long, value_name = "N", value_parser = number_in(ghost::LIVES))]
    lives: Option<usize>,
    /// Save nothing
    #[arg(long)]
    practice: bool,
}

// The rules that the solver takes too.
#[derive(Args)]
pub struct RuleOptions {
    /// A word counts from this many letters; 4 is a common house rule
    #[arg(long, value_name = "N", default_value = "2", value_parser = number_in(ghost::MIN_LENGTHS))]
    min_length: usize,
    /// Superghost: add a letter at either end, to any part of a word
    #[arg(long)]
    both_ends: bool,
}

impl RuleOptions {
    pub fn for_words(&self, words: &Lexicon) -> GhostRules {
        let Self { min_length, both_ends } = *self;
        GhostRules { min_length, both_ends, ..GhostRules::default() }.for_words(words)
    }
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (names, min_length) = (&arguments.names, arguments.rules.min_length);
    if !names.is_empty() && !PLAYERS.contains(&names.len()) {
        bail!(Usage(format!("{}, not {}", GhostError::Players, names.len())));
    }
    if let Some(name) = PlayerName::repeated(names) {
        bail!(Usage(format!("{name} cannot take two seats; give each player their own name")));
    }
    let mut list = arguments.source.list_to_spell(context)?;
    Ghost::new(list.words.clone(), *PLAYERS.start(), min_length).with_context(|| {
        format!("cannot play {} with --min-length {min_length}", arguments.source.name())
    })?;
    let rules = GhostRules { bluff: arguments.bluff, ..arguments.rules.for_words(&list.words) };
    if !rules.both_ends {
        // A long list is then ready by the time the first player has thought of a letter.
        list.words.prepare_trie();
    }
    let store = if arguments.practice { None } else { Some(context.writer()?) };
    arguments.source.remember(store.as_ref(), &mut list)?;
    let lives = arguments.lives.map(u8::try_from).transpose()?;
    let mut console = context.console();
    let sitting = &mut Sitting::new(&mut *console, store.as_ref());
    let names = match &names[..] {
        [] => players::ask_players(sitting, &ghost::GAME)?,
        named => players::meant_players(sitting, named)?,
    };
    Series::new(list.setup(rules), list.words, names, lives).play(sitting, true)
}
