//! `wordplay show`

use std::io::{self, IsTerminal};

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use crate::cli::context::Context;
use crate::cli::format::FormatOption;
use crate::cli::list_options::ListOptions;
use crate::record::GameRef;
use crate::reports::review::GameReview;
use crate::store::Status;
use crate::text::printable;
use crate::time::Day;
use crate::ui::console::{self, Console, LineConsole};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay show
  wordplay show 12 --words animals.csv")]
pub struct Arguments {
    /// The game's number in `history`, or its id [default: the latest game]
    number: Option<GameRef>,
    #[command(flatten)]
    source: ListOptions,
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let store = context.reader()?;
    let game = store.read_and_close(|db| match arguments.number {
        Some(number) => db.game(number),
        None => db
            .most_recent(Status::Any)?
            .context("there is no game to show yet; `wordplay` starts one"),
    })?;
    let would_spoil = game.record.is_finished() && game.record.would_spoil(Day::today());
    if would_spoil && !may_spoil(context, &arguments.format)? {
        return Ok(());
    }
    let given = arguments.source.read_for(context, game.record.setup.rules.matching())?;
    let given = given.map(|list| (list.words, printable(&arguments.source.name()).into_owned()));
    arguments.format.print(context, &GameReview::gather(&store, game, given)?)
}

/// Whether today's word may be shown. A person is asked, and a script gets its data.
fn may_spoil(context: &Context, format: &FormatOption) -> Result<bool> {
    if console::is_interactive() {
        let question = "This gives away today's word, which others may have yet to play. Show it?";
        return LineConsole::new(context.output).confirm(question);
    }
    // A pager reads the keyboard too, so no question can be asked beside it.
    ensure!(
        !(io::stdin().is_terminal() && format.is_for_people()),
        "this gives away today's word, which others may have yet to play; to see it, run `show` \
         without the pipe, or add --format json"
    );
    Ok(true)
}
