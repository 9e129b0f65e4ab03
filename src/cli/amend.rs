//! `wordplay amend`

use anyhow::Result;
use clap::{ArgAction, ArgGroup, Args};

use super::Usage;
use super::context::Context;
use crate::name::PlayerName;
use crate::record::{GameRef, StoredGame};
use crate::render;

#[derive(Args)]
#[command(group = ArgGroup::new("change").args(["reassign", "remove"]).required(true), after_help = "\
Examples:
  wordplay amend 12 --reassign Red Blue
  wordplay amend 12 --remove")]
pub(super) struct Arguments {
    /// The game's number in `history`, or its id
    number: GameRef,
    /// Give OLD's seat to NEW
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = ArgAction::Set, value_parser = PlayerName::stored)]
    reassign: Vec<PlayerName>,
    /// Delete the game, and keep it out of later imports
    #[arg(long)]
    remove: bool,
    /// Do not ask before removing
    #[arg(long, short, conflicts_with = "reassign")]
    yes: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let store = context.editor()?;
    let StoredGame { number, record } = store.read(|db| db.game(arguments.number))?;
    if let [old, new] = arguments.reassign.as_slice() {
        let new = &PlayerName::typed(new.as_str()).map_err(|error| Usage(error.to_string()))?;
        store.reassign(number, old, new)?;
        return context.output.say(&format!("In game {number}, {old}'s seat is now {new}'s."));
    }
    let (game, day, result) =
        (record.setup.game().name, record.time().day(), render::history::result(&record));
    context.confirm_and_back_up(
        &store,
        "removal",
        &format!("This deletes game {number}: {game} on {day}, {result}."),
        arguments.yes,
    )?;
    store.remove_game(number)?;
    context.output.say(&format!("Removed game {number}."))
}
