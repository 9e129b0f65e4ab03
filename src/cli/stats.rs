//! `wordplay stats`

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::context::Context;
use super::options::{Filters, ListFormat};
use crate::record::Day;
use crate::report::profile::Profile;
use crate::report::{boards, words};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay stats --since 7d                       This week's contest
  wordplay stats --player Red                     Red's profile
  wordplay stats --by word --list file:animals    What the class misses")]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    /// What to rank
    #[arg(long, default_value = "player")]
    by: Subject,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Player,
    Word,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let (output, room) = (context.output, context.output.columns());
    context.report_reader()?.read(|db| {
        let filter = arguments.filters.resolve(db)?;
        let is_for_people = arguments.format == ListFormat::Table;
        let by_word = || words::count(db, &filter, is_for_people.then(Day::today));
        let profile = |player| Profile::gather(db, &filter, player, Day::today());
        match (arguments.by, &filter.player, arguments.format) {
            (Subject::Word, _, ListFormat::Table) => {
                output.print(&words::text(&by_word()?, &filter, room))
            }
            (Subject::Word, _, ListFormat::Json) => output.json(&words::json(&by_word()?)),
            (Subject::Word, _, ListFormat::Csv) => output.write(&words::csv(&by_word()?)?),
            (_, None, ListFormat::Table) => {
                output.print(&boards::text(&db.boards(&filter)?, &filter, room))
            }
            (_, None, ListFormat::Json) => output.json(&boards::json(&db.boards(&filter)?)),
            (_, Some(player), ListFormat::Table) => {
                output.print(&profile(player)?.text(Day::today(), room))
            }
            (_, Some(player), ListFormat::Json) => output.json(&profile(player)?.json()),
            (_, player, ListFormat::Csv) => {
                let mut all = db.boards(&filter)?;
                if let Some(player) = player {
                    all.iter_mut().for_each(|board| board.keep_only(player));
                }
                output.write(&boards::csv(&all)?)
            }
        }
    })
}
