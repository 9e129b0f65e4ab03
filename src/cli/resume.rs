//! `wordplay resume`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::hangman;
use crate::console::Console;
use crate::play::{Match, Sitting};
use crate::store::{Filter, State, Store};

#[derive(Args)]
#[command(after_help = "Examples:\n  wordplay resume\n  wordplay resume 12")]
pub(super) struct Arguments {
    /// The game's number in `history` [default: the latest unfinished game]
    number: Option<u32>,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let store = context.editor()?;
    let game = store.read(|db| match arguments.number {
        Some(number) => db.game(number.into()),
        None => db
            .latest(&Filter::default(), State::Unfinished)?
            .context("there is no unfinished game to resume; `wordplay` starts a new one"),
    })?;
    let game = Match::resume(&store, game)?;
    play(&mut *context.console(), &store, game)
}

pub(super) fn play(console: &mut dyn Console, store: &Store, game: Match) -> Result<()> {
    let record = Sitting::new(console, Some(store)).play(game)?;
    hangman::share_if_daily(console, store, &record)
}
