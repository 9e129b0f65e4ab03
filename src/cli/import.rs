//! `wordplay import`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use super::context::Context;
use crate::exchange::{Import, Stage};
use crate::store::Snapshot;
use crate::text::phrase::{counted, number};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay import games.csv --dry-run
  wordplay export --db other.db | wordplay import -")]
pub(super) struct Arguments {
    /// Exports in CSV, JSON or JSON Lines; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Check and count, but change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let mut meter = Meter::new();
    let mut import = Import::new(move |stage, games| meter.show(stage, games))?;
    context.reader()?.read(|db| {
        arguments.files.iter().try_for_each(|path| {
            let name = if path == Path::new("-") {
                "standard input".into()
            } else {
                path.to_string_lossy()
            };
            check_file(&mut import, path, db)
                .with_context(|| format!("nothing was imported: {name}"))
        })
    })?;
    let (verb, tally) = match arguments.dry_run {
        true => ("Dry run: would have added", import.rehearse()?),
        false => {
            let tally = import.add_to(&context.writer()?);
            ("Added", tally.context("the import stopped part of the way, and can be run again")?)
        }
    };
    let (added, skipped) = (counted(tally.added, "game"), number(tally.skipped));
    context.output.say(&format!("{verb} {added}, and skipped {skipped} already stored or removed."))
}

fn check_file(
    import: &mut Import<impl FnMut(Stage, u64)>,
    path: &Path,
    db: &Snapshot<'_>,
) -> Result<()> {
    if path == Path::new("-") {
        return import.check(io::stdin().lock(), db);
    }
    ensure!(!path.is_dir(), "it is a folder; name the files in it");
    import.check(File::open(path)?, db)
}

/// Progress on standard error: one line that changes in a terminal, and a few lines in a log.
struct Meter {
    is_terminal: bool,
    due: Instant,
    /// The length of the line on show.
    shown: usize,
}

impl Meter {
    fn new() -> Self {
        let mut meter =
            Self { is_terminal: io::stderr().is_terminal(), due: Instant::now(), shown: 0 };
        meter.wait();
        meter
    }

    fn wait(&mut self) {
        self.due =
            Instant::now() + Duration::from_millis(if self.is_terminal { 200 } else { 3000 });
    }

    fn show(&mut self, stage: Stage, games: u64) {
        if Instant::now() < self.due {
            return;
        }
        self.wait();
        let line = match stage {
            Stage::Checking => format!("Checking: {}", counted(games, "game")),
            Stage::Adding { of } => format!("Adding: {} of {}", number(games), number(of)),
        };
        if self.is_terminal {
            self.shown = self.shown.max(line.len());
            let _ = write!(io::stderr(), "\r{line:<width$}", width = self.shown);
        } else {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.shown > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.shown));
        }
    }
}
