//! `wordplay progress`

use anyhow::Result;
use clap::Args;

use crate::cli::context::Context;
use crate::cli::list_names;
use crate::cli::options::PlayerAndDays;
use crate::cli::target::{PageFormat, PageOptions};
use crate::render::{self, html};
use crate::report::progress::Gradebook;
use crate::store::Filter;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay progress                                  Every pupil on every list
  wordplay progress --list week3                     Every pupil on each word
  wordplay progress --list week3 --output week3.csv")]
pub struct Arguments {
    /// One list, word by word [default: all your lists]
    #[arg(long, value_name = "LABEL")]
    list: Option<String>,
    #[command(flatten)]
    filters: PlayerAndDays,
    #[command(flatten)]
    page: PageOptions,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let width = context.output.columns();
    arguments.page.deliver(context, |db, format| {
        let list = arguments.list.as_deref().map(|typed| list_names::resolve(db, typed));
        let filter = Filter { list: list.transpose()?, ..arguments.filters.resolve(db)? };
        let book = Gradebook::gather(db, filter)?;
        Ok(match format {
            PageFormat::Table => {
                render::progress::text(&book, "wordplay progress --list NAME", width)
            }
            PageFormat::Json => book.json().to_string(),
            PageFormat::Csv => book.csv()?,
            PageFormat::Html => html::progress(&book),
        })
    })
}
