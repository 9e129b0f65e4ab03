//! `wordplay ghost`

use anyhow::{Context as _, Result, bail};
use clap::Args;

use super::context::Context;
use super::options::MinLength;
use super::word_options::{WordList, WordOptions};
use super::{Usage, who_plays};
use crate::console::Console;
use crate::games::ghost::{self, Ghost, GhostError, GhostRules, PLAYERS};
use crate::name::PlayerName;
use crate::play::{ActiveGame, Sitting};
use crate::store::Store;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay ghost Red Blue
  wordplay ghost Red Blue Gold --min-length 4")]
pub(super) struct Arguments {
    /// Two to four players, in seat order [default: ask]
    #[arg(value_name = "NAME", value_parser = PlayerName::typed)]
    names: Vec<PlayerName>,
    #[command(flatten)]
    source: WordOptions,
    #[command(flatten)]
    rule: MinLength,
    /// Save nothing
    #[arg(long)]
    practice: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (names, min_length) = (&arguments.names, arguments.rule.min_length);
    if !names.is_empty() && !PLAYERS.contains(&names.len()) {
        bail!(Usage(format!("{}, not {}", GhostError::Players, names.len())));
    }
    if let Some(name) = PlayerName::repeated(names) {
        bail!(Usage(format!("{name} cannot take two seats; give each player their own name")));
    }
    let list = arguments.source.list_to_spell()?;
    Ghost::new(list.words.clone(), *PLAYERS.start(), min_length).with_context(|| {
        format!("cannot play {} with --min-length {min_length}", arguments.source.name())
    })?;
    // A long list is then ready by the time the first player has thought of a letter.
    list.words.prepare_trie();
    let store = (!arguments.practice).then(|| context.writer()).transpose()?;
    play(&mut *context.console(), store.as_ref(), names, &list, min_length)
}

pub(super) fn play(
    console: &mut dyn Console,
    store: Option<&Store>,
    named: &[PlayerName],
    list: &WordList,
    min_length: usize,
) -> Result<()> {
    let mut sitting = Sitting::new(console, store);
    let mut names = match named {
        [] => who_plays::ask_players(&mut sitting, &ghost::GAME)?,
        _ => named.to_vec(),
    };
    loop {
        names = names.iter().map(|name| sitting.current_name(name)).collect::<Result<_>>()?;
        let round = Box::new(Ghost::new(list.words.clone(), names.len(), min_length)?);
        let setup = list.setup(GhostRules::new(list.words.accents(), min_length));
        let rule = format!("words of {min_length}+ letters");
        sitting.play(ActiveGame::new(
            round,
            setup,
            &names,
            Some(list.words.clone()),
            Some(rule),
        )?)?;
        if !sitting.wants_another("Play again?")? {
            return Ok(());
        }
        names.rotate_left(1);
    }
}
