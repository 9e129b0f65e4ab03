//! `wordplay resume`

use anyhow::{Context as _, Result};
use clap::Args;

use crate::cli::context::Context;
use crate::record::GameRef;
use crate::ui::play::resume;

#[derive(Args)]
#[command(after_help = "Examples:\n  wordplay resume\n  wordplay resume 12")]
pub struct Arguments {
    /// The game's number in `history`, or its id [default: the latest unfinished game]
    number: Option<GameRef>,
    /// In Ghost, show the legal letters on ?, or after two incorrect ones in a turn
    #[arg(long)]
    assist: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    context.start_sync()?;
    let store = context.editor()?;
    let game = store.read(|db| match arguments.number {
        Some(number) => db.game_to_resume(number),
        None => db.resumable(1)?.pop().context(if db.is_pupils_machine()? {
            "there is no unfinished game, unless it is homework: `wordplay hangman --homework`"
        } else {
            "there is no unfinished game to resume; `wordplay` starts a new one"
        }),
    })?;
    let mut console = context.console();
    let mut sitting = context.sitting(&mut *console, Some(&store));
    sitting.is_assisted = arguments.assist;
    resume::play(&mut sitting, &store, game)
}
