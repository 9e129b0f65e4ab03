//! `wordplay stats`

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::context::Context;
use super::options::{FilterOptions, number_in};
use super::target::{PageFormat, PageOptions};
use crate::render::{self, html};
use crate::report::profile::Profile;
use crate::report::{leaderboards, words};
use crate::store::Database;
use crate::time::Day;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay stats --since 7d                       This week's contest
  wordplay stats --player Red                     Red's profile
  wordplay stats --by word --list file:animals    What the class misses
  wordplay stats --top 10 --output wall.html      A page for the wall")]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// What to rank
    #[arg(long, default_value = "player")]
    by: Subject,
    /// Only the first N ranks, or words
    #[arg(long, value_name = "N", value_parser = number_in(1..=1_000_000))]
    top: Option<usize>,
    #[command(flatten)]
    page: PageOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Player,
    Word,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    arguments.page.deliver(context, |format| {
        context.report_reader()?.read(|db| report(db, arguments, format, context.output.columns()))
    })
}

fn report(
    db: &Database,
    arguments: &Arguments,
    format: PageFormat,
    width: usize,
) -> Result<String> {
    let (filter, today) = (&arguments.filters.resolve(db)?, Day::today());
    let top = arguments.top.unwrap_or(usize::MAX);
    Ok(match (arguments.by, &filter.player) {
        (Subject::Word, _) => {
            let is_for_people = matches!(format, PageFormat::Table | PageFormat::Html);
            let mut tables = words::count(db, filter, is_for_people.then_some(today))?;
            tables.iter_mut().for_each(|table| table.words.truncate(top));
            match format {
                PageFormat::Table => render::words::text(&tables, filter, width),
                PageFormat::Json => serde_json::to_string(&words::json(&tables))?,
                PageFormat::Csv => words::csv(&tables)?,
                PageFormat::Html => html::words(&tables, filter),
            }
        }
        (Subject::Player, None) => {
            let mut boards = db.boards(filter)?;
            boards
                .iter_mut()
                .for_each(|board| board.entries.retain(|entry| entry.skill_rank <= top));
            match format {
                PageFormat::Table => render::leaderboards::text(&boards, filter, width),
                PageFormat::Json => serde_json::to_string(&leaderboards::json(&boards))?,
                PageFormat::Csv => leaderboards::csv(&boards)?,
                PageFormat::Html => html::leaderboards(&boards, filter),
            }
        }
        (Subject::Player, Some(player)) => {
            let profile = || Profile::gather(db, filter, player, today);
            match format {
                PageFormat::Table => render::profile::text(&profile()?, today, width),
                PageFormat::Json => serde_json::to_string(&profile()?.json())?,
                PageFormat::Csv => {
                    let mut boards = db.boards(filter)?;
                    boards.iter_mut().for_each(|board| board.keep_only(player));
                    leaderboards::csv(&boards)?
                }
                PageFormat::Html => html::profile(&profile()?, today),
            }
        }
    })
}
