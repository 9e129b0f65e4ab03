//! `--format` and `--output`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::context::Context;
use crate::reports::Report;
use crate::reports::output::{self, Destination, Format};
use crate::store::Database;
use crate::system::notice;

const USUAL: &[Format] = &[Format::Table, Format::Json, Format::Csv];
const WITH_PAGE: &[Format] = &[Format::Table, Format::Json, Format::Csv, Format::Html];

pub(super) fn one_of(offered: &'static [Format]) -> impl TypedValueParser<Value = Format> {
    let value = |format: &Format| match format {
        Format::Html => PossibleValue::new("html").alias("htm"),
        _ => PossibleValue::new(format.name()),
    };
    PossibleValuesParser::new(offered.iter().map(value)).try_map(|name| {
        offered.iter().copied().find(|format| format.is_named(&name)).ok_or("no such format")
    })
}

// For a report that is only printed.
#[derive(Args)]
pub(super) struct FormatOption {
    /// For people or for scripts
    #[arg(long, default_value = "table", value_parser = one_of(USUAL))]
    format: Format,
}

impl FormatOption {
    pub fn is_for_people(&self) -> bool {
        self.format == Format::Table
    }

    pub fn print(&self, context: &Context, report: &dyn Report) -> Result<()> {
        output::print(context.output, report, self.format)
    }
}

// For a report that also has a page, and can be saved.
#[derive(Args)]
pub(super) struct PageOptions {
    /// For people, for scripts, or as a page to print or send [default: by the file's extension, else table]
    #[arg(long, value_parser = one_of(WITH_PAGE))]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PageOptions {
    /// Prints or saves the report that `gather` reads.
    pub fn deliver(
        &self,
        context: &Context,
        gather: impl FnOnce(&Database, Format) -> Result<Box<dyn Report>>,
    ) -> Result<()> {
        let destination = Destination::choose(
            &context.database()?,
            self.output.as_deref(),
            self.format,
            WITH_PAGE,
        )?;
        let store = context.report_reader()?;
        let report = store.read_and_close(|db| gather(db, destination.format))?;
        destination.send(&store, context.output, &*report)?;
        if let Some(path) = &destination.path {
            context.note_missing_database()?;
            let warning = " It is plain text despite its name; end the name in .html to print it, or in .csv for a spreadsheet.";
            notice(&format!(
                "Wrote {}.{}",
                path.display(),
                if destination.is_misnamed { warning } else { "" }
            ));
        }
        Ok(())
    }
}
