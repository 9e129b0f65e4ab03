//! `wordplay export`

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};

use super::context::Context;
use super::options::Filters;
use crate::exchange::{Exporter, Format};
use crate::store::{Order, State, is_database};
use crate::system::{Draft, notice};
use crate::text::phrase::counted;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay export --output games.csv
  wordplay export ghost --since 30d --format jsonl")]
pub(super) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format [default: by the file's extension, else csv]
    #[arg(long)]
    format: Option<Format>,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let target = arguments.output.as_deref().filter(|path| !is_standard_output(path));
    if let Some(target) = target {
        context.ensure_not_the_database(target)?;
        ensure!(!is_database(target), "{} is a database; name another file", target.display());
    }
    let by_extension = || Format::from_str(target?.extension()?.to_str()?, true).ok();
    let format = arguments.format.or_else(by_extension).unwrap_or(Format::Csv);
    let store = context.reader()?;
    let filter = store.read(|db| arguments.filters.resolve(db))?;
    let export = |out: &mut dyn Write| {
        // Without this mark, Excel reads the file in the local code page.
        if target.is_some() && format == Format::Csv {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut exporter = Exporter::new(out, format, false)?;
        store.read(|db| {
            db.each_game(&filter, State::Finished, Order::OldestFirst, |game| exporter.write(&game))
        })?;
        exporter.finish()
    };
    let Some(target) = target else { return context.output.stream(export).map(drop) };
    let count =
        write_file(target, export).with_context(|| format!("cannot write {}", target.display()))?;
    notice(&format!("Exported {} to {}.", counted(count, "game"), target.display()));
    Ok(())
}

/// Replacing the file behind `/dev/stdout` would lose what the shell is appending to.
fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

fn write_file(target: &Path, export: impl FnOnce(&mut dyn Write) -> Result<u64>) -> Result<u64> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let count = export(&mut out)?;
        out.flush()?;
        Ok(count)
    };
    // A pipe or a device is written to, never replaced.
    if target.exists() && !target.is_file() && !target.is_dir() {
        return fill(&File::options().write(true).open(target)?);
    }
    let draft = Draft::beside(target)?;
    let count = fill(draft.file())?;
    draft.publish().map(|()| count)
}
