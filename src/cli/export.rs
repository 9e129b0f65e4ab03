//! `wordplay export`

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};

use super::context::Context;
use super::options::Filters;
use crate::exchange::{Exporter, Format, is_export_of};
use crate::store::{Order, Status, Store, is_database};
use crate::system::{AtomicFile, Existing, notice, stream};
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
    // A pipe or a device is written to, never replaced. Opening one may wait, so that comes first.
    let device = target.filter(|target| target.exists() && !target.is_file() && !target.is_dir());
    let device = device.map(|device| File::options().write(true).open(device)).transpose()?;
    let database = context.database()?;
    if !database.exists() && (target.is_some() || context.names_the_database()) {
        notice(&format!(
            "note: there is no database at {}, so the export is empty",
            database.display()
        ));
    }
    let store = context.report_reader()?;
    let filter = store.read(|db| arguments.filters.resolve(db))?;
    let export = |out: &mut dyn Write| {
        // Without this mark, Excel reads the file in the local code page.
        if target.is_some() && format == Format::Csv {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut exporter = Exporter::new(out, format, false)?;
        store.read(|db| {
            db.each_game(&filter, Status::Finished, Order::OldestFirst, |game| {
                exporter.write(&game)
            })
        })?;
        exporter.finish()
    };
    let Some(target) = target else { return context.output.stream(export).map(drop) };
    let count = match device {
        Some(device) => stream(device, export),
        None => write_file(target, &store, export),
    };
    let count = count.with_context(|| format!("cannot write {}", target.display()))?;
    let is_misnamed = arguments.format.is_none()
        && by_extension().is_none()
        && target.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("txt"));
    let warning = if is_misnamed {
        " It is CSV despite its name; a name that ends in .csv opens best."
    } else {
        ""
    };
    notice(&format!("Exported {} to {}.{warning}", counted(count, "game"), target.display()));
    Ok(())
}

/// Replacing the file behind `/dev/stdout` would lose what the shell is appending to.
fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

fn write_file(
    target: &Path,
    store: &Store,
    export: impl FnOnce(&mut dyn Write) -> Result<u64>,
) -> Result<u64> {
    let file = AtomicFile::new(target)?;
    let count = stream(file.file().try_clone()?, export)?;
    let is_older =
        store.read(|db| Ok(File::open(target).is_ok_and(|old| is_export_of(old, db))))?;
    file.commit(if is_older { Existing::Replace } else { Existing::Keep })?;
    Ok(count)
}
