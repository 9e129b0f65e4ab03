//! `wordplay progress`

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::context::Context;
use crate::cli::list_names;
use crate::cli::options::PlayerAndDays;
use crate::cli::target::{PageFormat, PageOptions};
use crate::render::{self, html};
use crate::report::progress::Gradebook;
use crate::report::pupils;
use crate::store::Filter;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay progress                                  Every pupil on every list
  wordplay progress --list week3                     Every pupil on each word
  wordplay progress --list week3 --output week3.csv
  wordplay progress --class 7B --by pupil --output 7B.html")]
pub struct Arguments {
    /// One list, word by word [default: all your lists]
    #[arg(long, value_name = "LABEL")]
    list: Option<String>,
    /// A grid of pupils and lists, or a section for each pupil
    #[arg(long, default_value = "list")]
    by: Arrangement,
    #[command(flatten)]
    filters: PlayerAndDays,
    #[command(flatten)]
    page: PageOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Arrangement {
    List,
    Pupil,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let width = context.output.columns();
    arguments.page.deliver(context, |db, format| {
        let list = arguments.list.as_deref().map(|typed| list_names::resolve(db, typed));
        let filter = Filter { list: list.transpose()?, ..arguments.filters.resolve(db)? };
        let mut book = Gradebook::gather(db, filter)?;
        if arguments.by == Arrangement::Pupil {
            if let (Some(pupil), None, None) =
                (&book.filter.player, &book.filter.class, &book.filter.list)
            {
                // A parent has no use for the lists of other classes.
                let set = db.lists_set_for(pupil)?;
                book.lists.retain(|list| list.is_begun() || set.contains(&list.source));
            }
            return Ok(match format {
                PageFormat::Table => render::pupils::text(&book, width),
                PageFormat::Json => serde_json::to_string(&pupils::sections(&book))?,
                PageFormat::Csv => pupils::csv(&pupils::sections(&book))?,
                PageFormat::Html => html::by_pupil(&book),
            });
        }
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
