//! `wordplay today`

use anyhow::Result;
use clap::Args;

use crate::cli::context::Context;
use crate::cli::options::ListFormat;
use crate::render;
use crate::report::today::Today;
use crate::time::Day;

#[derive(Args)]
#[command(after_help = "Examples:\n  wordplay today\n  wordplay today --format json")]
pub struct Arguments {
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let today = context.report_reader()?.read(|db| Today::gather(db, Day::today()))?;
    let output = context.output;
    match arguments.format {
        ListFormat::Table => output.say(&render::today::text(&today, output.columns())),
        ListFormat::Json => output.json(&today),
        ListFormat::Csv => output.write(&today.csv()?),
    }
}
