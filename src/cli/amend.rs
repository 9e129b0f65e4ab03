//! `wordplay amend`

use anyhow::Result;
use clap::{ArgAction, ArgGroup, Args};

use super::context::Context;
use crate::record::PlayerName;
use crate::report;

#[derive(Args)]
#[command(group = ArgGroup::new("change").args(["reassign", "remove"]).required(true), after_help = "\
Examples:
  wordplay amend 12 --reassign Red Blue
  wordplay amend 12 --remove")]
pub(super) struct Arguments {
    /// The game's number in `history`
    number: u32,
    /// Give OLD's seat to NEW
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = ArgAction::Set)]
    reassign: Vec<PlayerName>,
    /// Delete the game, and keep it out of later imports
    #[arg(long)]
    remove: bool,
    /// Do not ask before removing
    #[arg(long, short, conflicts_with = "reassign")]
    yes: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (store, number) = (context.editor()?, arguments.number.into());
    if let [old, new] = arguments.reassign.as_slice() {
        store.reassign(number, old, new)?;
        return context.output.say(&format!("In game {number}, {old}'s seat is now {new}'s."));
    }
    let record = store.read(|db| db.game(number))?.record;
    let (game, day, result) =
        (&record.setup.game, record.time().day(), report::history::result(&record));
    context.prepare_removal(
        &store,
        &format!("This deletes game {number}: {game} on {day}, {result}."),
        arguments.yes,
    )?;
    store.remove_game(number)?;
    context.output.say(&format!("Removed game {number}."))
}
