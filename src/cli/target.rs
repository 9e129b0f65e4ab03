//! `--output`: standard output, a device, or a file that appears whole and destroys nothing.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueEnum};

use super::context::Context;
use crate::store::{Database, Store, is_database};
use crate::system::{AtomicFile, notice, stream};

/// Without this mark, Excel reads a CSV file in the local code page.
pub(super) const BOM: &str = "\u{feff}";

pub(super) struct Target<'a> {
    pub path: &'a Path,
    /// A pipe or a device is written to, never replaced.
    device: Option<File>,
}

impl<'a> Target<'a> {
    /// `None` for standard output. Call this before opening the database, since a pipe may wait.
    pub fn new(context: &Context, path: Option<&'a Path>) -> Result<Option<Self>> {
        // Replacing the file behind `/dev/stdout` would lose what the shell is appending to.
        let is_standard = |path: &Path| {
            ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
        };
        let Some(path) = path.filter(|path| !is_standard(path)) else { return Ok(None) };
        context.ensure_not_the_database(path)?;
        ensure!(!is_database(path), "{} is a database; name another file", path.display());
        let mut device = None;
        if path.exists() && !path.is_file() && !path.is_dir() {
            let opened = File::options().write(true).open(path);
            device = Some(opened.with_context(|| format!("cannot write {}", path.display()))?);
        }
        Ok(Some(Self { path, device }))
    }

    /// The format that the file's extension names.
    pub fn format<F: ValueEnum>(&self) -> Option<F> {
        F::from_str(self.path.extension()?.to_str()?, true).ok()
    }

    /// A warning, if the extension promises a format that was not asked for and is not on offer.
    pub fn misnamed<F: ValueEnum>(
        &self,
        is_format_given: bool,
        form: &str,
        advice: &str,
    ) -> String {
        let is_other =
            self.path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("txt"));
        if is_other && !is_format_given && self.format::<F>().is_none() {
            format!(" It is {form} despite its name; {advice}.")
        } else {
            String::new()
        }
    }

    /// `store` is the database that the content comes from.
    pub fn write<T>(
        &self,
        store: &Store,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let write = || {
            if let Some(device) = &self.device {
                return stream(device.try_clone()?, fill);
            }
            let file = AtomicFile::new(self.path)?;
            let value = stream(file.file().try_clone()?, fill)?;
            store.commit_output(file)?;
            Ok(value)
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum PageFormat {
    Table,
    Json,
    Csv,
    #[value(alias = "htm")]
    Html,
}

// Where a report goes, and in which form.
#[derive(Args)]
pub(super) struct PageOptions {
    /// For people, for scripts, or as a page to print or send [default: by the file's extension, else table]
    #[arg(long)]
    format: Option<PageFormat>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl PageOptions {
    /// Prints or saves the report that `make` gives for the format.
    pub fn deliver(
        &self,
        context: &Context,
        make: impl FnOnce(&Database, PageFormat) -> Result<String>,
    ) -> Result<()> {
        let target = Target::new(context, self.output.as_deref())?;
        let format = self.format.or_else(|| target.as_ref()?.format()).unwrap_or(PageFormat::Table);
        let store = context.report_reader()?;
        let text = store.read_and_close(|db| make(db, format))?;
        let text = text.strip_suffix('\n').unwrap_or(&text);
        let Some(target) = target else { return context.output.print(text) };
        context.note_missing_database()?;
        let mark = if format == PageFormat::Csv { BOM } else { "" };
        let text = format!("{mark}{}\n", anstream::adapter::strip_str(text));
        target.write(&store, |out| Ok(out.write_all(text.as_bytes())?))?;
        let advice = "end the name in .html to print it, or in .csv for a spreadsheet";
        let warning = target.misnamed::<PageFormat>(self.format.is_some(), "plain text", advice);
        notice(&format!("Wrote {}.{warning}", target.path.display()));
        Ok(())
    }
}
