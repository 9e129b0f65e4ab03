//! `wordplay history`

use anyhow::Result;
use clap::Args;

use crate::cli::context::Context;
use crate::cli::options::FilterOptions;
use crate::exchange::{Exporter, Format};
use crate::record::StoredGame;
use crate::render::{self, history};
use crate::report::history::ListedGame;
use crate::store::{Database, Filter, Speller, Status};
use crate::system::Output;
use crate::text::style::faint;
use crate::time::Day;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay history ghost --player Red
  wordplay history --since yesterday --format json")]
pub struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// How many games to list
    #[arg(long, value_name = "N", default_value = "20")]
    limit: u64,
    /// List every game
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: HistoryFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HistoryFormat {
    Table,
    Json,
    Jsonl,
    Csv,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let limit = if arguments.all { u64::MAX } else { arguments.limit };
    context.report_reader()?.read(|db| {
        let filter = arguments.filters.resolve(db)?;
        let format = match arguments.format {
            HistoryFormat::Table => return print_table(context.output, db, &filter, limit),
            HistoryFormat::Json => Format::Json,
            HistoryFormat::Jsonl => Format::Jsonl,
            HistoryFormat::Csv => Format::Csv,
        };
        context.output.stream(|out| {
            let mut exporter = Exporter::new(out, format, true)?;
            each_listed(db, &filter, limit, |game| exporter.write(&game))?;
            exporter.finish().map(drop)
        })
    })
}

fn print_table(output: Output, db: &Database, filter: &Filter, limit: u64) -> Result<()> {
    let (today, max_width) = (Day::today(), output.columns());
    let table = |page: &[_]| history::table_of(page, today).render(max_width);
    let (mut page, mut speller) = (Vec::new(), Speller::default());
    let has_more = output.stream(|out| {
        each_listed(db, filter, limit, |game| {
            if page.len() == history::PAGE {
                writeln!(out, "{}\n", output.styled(&table(&page)))?;
                page.clear();
            }
            page.push(ListedGame::gather(db, &mut speller, game)?);
            Ok(())
        })
    })?;
    if !page.is_empty() {
        output.print(&table(&page))?;
    }
    if has_more {
        output.print(&faint("For older games, use --limit N or --all."))
    } else if page.is_empty() {
        output.say(&render::nothing_yet(filter))
    } else {
        Ok(())
    }
}

/// Visits up to `limit` games, and returns whether there are more.
fn each_listed(
    db: &Database,
    filter: &Filter,
    limit: u64,
    mut visit: impl FnMut(StoredGame) -> Result<()>,
) -> Result<bool> {
    let mut seen = 0;
    db.newest_while(filter, Status::Any, |game| {
        seen += 1;
        if seen <= limit {
            visit(game)?;
        }
        Ok(seen <= limit)
    })?;
    Ok(seen > limit)
}
