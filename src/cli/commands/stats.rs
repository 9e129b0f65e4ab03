//! `wordplay stats`

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::context::Context;
use crate::cli::options::{FilterOptions, number_in};
use crate::cli::target::{PageFormat, PageOptions};
use crate::name::PlayerName;
use crate::render::{self, html};
use crate::report::profile::Profile;
use crate::report::{leaderboards, words};
use crate::store::{Database, Filter};
use crate::time::Day;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay stats --since 7d                       This week's contest
  wordplay stats --player Red                     Red's profile
  wordplay stats --by word --list file:animals    What the class misses
  wordplay stats --top 10 --output wall.html      A page for the wall")]
pub struct Arguments {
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

/// What each of the three reports is made from.
struct Request<'a> {
    db: &'a Database,
    filter: &'a Filter,
    format: PageFormat,
    width: usize,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let top = arguments.top.unwrap_or(usize::MAX);
    arguments.page.deliver(context, |db, format| {
        let filter = &arguments.filters.resolve(db)?;
        let request = Request { db, filter, format, width: context.output.columns() };
        match (arguments.by, &filter.player) {
            (Subject::Word, _) => by_word(request, top),
            (Subject::Player, None) => boards(request, arguments.top),
            (Subject::Player, Some(player)) => profile(request, player),
        }
    })
}

fn by_word(Request { db, filter, format, width }: Request<'_>, top: usize) -> Result<String> {
    let is_for_people = matches!(format, PageFormat::Table | PageFormat::Html);
    let mut tables = words::count(db, filter, is_for_people.then(Day::today))?;
    tables.iter_mut().for_each(|table| table.words.truncate(top));
    Ok(match format {
        PageFormat::Table => render::words::text(&tables, filter, width),
        PageFormat::Json => serde_json::to_string(&words::json(&tables))?,
        PageFormat::Csv => words::csv(&tables)?,
        PageFormat::Html => html::words(&tables, filter),
    })
}

fn boards(
    Request { db, filter, format, width }: Request<'_>,
    top: Option<usize>,
) -> Result<String> {
    let mut boards = db.boards(filter)?;
    boards.iter_mut().for_each(|board| {
        board.entries.retain(|entry| top.is_none_or(|top| entry.skill_rank <= top))
    });
    Ok(match format {
        PageFormat::Table => render::leaderboards::text(&boards, filter, width),
        PageFormat::Json => serde_json::to_string(&leaderboards::json(&boards))?,
        PageFormat::Csv => leaderboards::csv(&boards)?,
        PageFormat::Html => html::leaderboards(&boards, filter, top),
    })
}

fn profile(
    Request { db, filter, format, width }: Request<'_>,
    player: &PlayerName,
) -> Result<String> {
    let profile = || Profile::gather(db, filter, player, Day::today());
    Ok(match format {
        PageFormat::Table => render::profile::text(&profile()?, Day::today(), width),
        PageFormat::Json => serde_json::to_string(&profile()?.json())?,
        PageFormat::Csv => {
            let mut boards = db.boards(filter)?;
            boards.iter_mut().for_each(|board| board.keep_only(player));
            leaderboards::csv(&boards)?
        }
        PageFormat::Html => html::profile(&profile()?, Day::today()),
    })
}
