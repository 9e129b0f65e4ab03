//! `wordplay resume`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::hangman;
use crate::console::Console;
use crate::play::{ActiveGame, Sitting};
use crate::record::GameRef;
use crate::store::{Status, Store};

#[derive(Args)]
#[command(after_help = "Examples:\n  wordplay resume\n  wordplay resume 12")]
pub(super) struct Arguments {
    /// The game's number in `history`, or its id [default: the latest unfinished game]
    number: Option<GameRef>,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let store = context.editor()?;
    let game = store.read(|db| match arguments.number {
        Some(number) => db.game(number),
        None => db
            .most_recent(Status::Unfinished)?
            .context("there is no unfinished game to resume; `wordplay` starts a new one"),
    })?;
    let game = ActiveGame::resume(&store, game)?;
    play(&mut *context.console(), &store, game)
}

pub(super) fn play(console: &mut dyn Console, store: &Store, game: ActiveGame) -> Result<()> {
    let mut sitting = Sitting::new(console, Some(store));
    let record = sitting.play(game)?;
    hangman::share_if_daily(&mut sitting, store, &record)
}
