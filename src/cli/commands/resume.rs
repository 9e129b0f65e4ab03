//! `wordplay resume`

use anyhow::{Context as _, Result};
use clap::Args;

use super::context::Context;
use super::daily;
use crate::console;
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
    play(&mut Sitting::new(&mut *context.console(), Some(&store)), &store, game)
}

pub(super) fn play(sitting: &mut Sitting<'_>, store: &Store, game: StoredGame) -> Result<()> {
    if !game.record.setup.game().is_for_one() {
        // A script that resumes one game expects no question after it.
        let offers_more = console::is_terminal() || game.record.in_match.is_some();
        return Series::resume(store, game)?.play(sitting, offers_more);
    }
    let record = sitting.play(ActiveGame::resume(store, game)?)?;
    daily::share(sitting, store, &record)?;
    sitting.offer_review()
}
