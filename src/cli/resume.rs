//! `wordplay resume`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::hangman;
use crate::console::{self, Console};
use crate::play::{ActiveGame, Series, Sitting};
use crate::record::{GameRef, StoredGame};
use crate::store::Store;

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
            .resumable(1)?
            .pop()
            .context("there is no unfinished game to resume; `wordplay` starts a new one"),
    })?;
    play(&mut *context.console(), &store, game)
}

pub(super) fn play(console: &mut dyn Console, store: &Store, game: StoredGame) -> Result<()> {
    let mut sitting = Sitting::new(console, Some(store));
    if !game.record.setup.game().is_for_one() {
        // A script that resumes one game expects no question after it.
        let offers_more = console::is_terminal() || game.record.in_match.is_some();
        return Series::resume(store, game)?.play(&mut sitting, offers_more);
    }
    let record = sitting.play(ActiveGame::resume(store, game)?)?;
    hangman::share_if_daily(&mut sitting, store, &record)
}
