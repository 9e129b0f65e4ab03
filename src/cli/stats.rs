//! `wordplay stats`

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::context::Context;
use super::options::{Filters, ListFormat};
use crate::render;
use crate::report::profile::Profile;
use crate::report::{leaderboards, words};
use crate::time::Day;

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
    let (output, max_width) = (context.output, context.output.columns());
    let text = context.report_reader()?.read(|db| {
        let filter = arguments.filters.resolve(db)?;
        let is_for_people = arguments.format == ListFormat::Table;
        let by_word = || words::count(db, &filter, is_for_people.then(Day::today));
        let profile = |player| Profile::gather(db, &filter, player, Day::today());
        Ok(match (arguments.by, &filter.player, arguments.format) {
            (Subject::Word, _, ListFormat::Table) => {
                render::words::text(&by_word()?, &filter, max_width)
            }
            (Subject::Word, _, ListFormat::Json) => {
                serde_json::to_string(&words::json(&by_word()?))?
            }
            (Subject::Word, _, ListFormat::Csv) => words::csv(&by_word()?)?,
            (_, None, ListFormat::Table) => {
                render::leaderboards::text(&db.boards(&filter)?, &filter, max_width)
            }
            (_, None, ListFormat::Json) => {
                serde_json::to_string(&leaderboards::json(&db.boards(&filter)?))?
            }
            (_, Some(player), ListFormat::Table) => {
                render::profile::text(&profile(player)?, Day::today(), max_width)
            }
            (_, Some(player), ListFormat::Json) => serde_json::to_string(&profile(player)?.json())?,
            (_, player, ListFormat::Csv) => {
                let mut all = db.boards(&filter)?;
                if let Some(player) = player {
                    all.iter_mut().for_each(|board| board.keep_only(player));
                }
                leaderboards::csv(&all)?
            }
        })
    })?;
    output.print(text.strip_suffix('\n').unwrap_or(&text))
}
