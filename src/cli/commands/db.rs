//! `wordplay db`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Subcommand;

use crate::cli::context::Context;
use crate::store::{self, is_backup};
use crate::text::phrase::{counted, listed};
use crate::text::shown;

/// Find, check or back up the database
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "Examples:\n  wordplay db check\n  wordplay db backup games.bak"
)]
pub enum Command {
    /// Print where the database is
    #[command(after_help = "Example:\n  sqlite3 \"$(wordplay db path)\" 'SELECT * FROM results'")]
    Path,
    /// Check the file, and the leaderboards against the games
    #[command(after_help = "Example:\n  wordplay db check --repair")]
    Check {
        /// Rebuild the figures that are derived from the games
        #[arg(long)]
        repair: bool,
    },
    /// Write a whole copy, even while someone plays
    #[command(after_help = "Example:\n  wordplay db backup games.bak")]
    Backup {
        /// A new file, or an older backup to replace
        file: PathBuf,
    },
}

pub fn run(context: &Context, command: &Command) -> Result<()> {
    match command {
        Command::Path => context.output.print(shown(&context.database()?)),
        Command::Check { repair } => check(context, *repair),
        Command::Backup { file } => back_up(context, file),
    }
}

fn check(context: &Context, repair: bool) -> Result<()> {
    let path = context.database()?;
    if !path.exists() {
        return context.output.print(format!("There is no database at {} yet.", shown(&path)));
    }
    let checked = context.report_reader()?.check()?;
    let games = counted(checked.games, "game");
    if repair {
        context.writer()?.repair()?;
        return context
            .output
            .say(format!("OK: the file is sound, and the figures were rebuilt from {games}."));
    }
    if !checked.faults.is_empty() {
        let faults = listed(checked.faults);
        bail!(
            "in {}, the games disagree with {faults}; `wordplay db check --repair` mends that",
            path.display()
        );
    }
    context.output.say(format!("OK: the file is sound, and the figures agree with {games}."))
}

fn back_up(context: &Context, target: &Path) -> Result<()> {
    let (path, name) = (context.database()?, target.display());
    ensure!(path.exists(), "there is no database at {} to back up yet", path.display());
    store::ensure_not_the_database(&path, target)?;
    ensure_code_stays_private(context, target)?;
    let holds_data = target.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    ensure!(!holds_data || is_backup(target), "{name} exists and is no backup; name another file");
    store::back_up(&path, target)?;
    context.output.print(format!("Backed up to {}.", shown(target)))
}

/// A backup carries the teacher's code, and every pupil can read the shared folder.
fn ensure_code_stays_private(context: &Context, target: &Path) -> Result<()> {
    // A database that this release cannot read can still be backed up.
    let Ok(store) = context.reader() else { return Ok(()) };
    let Ok((codes, Some(folder))) = store.read(|db| Ok((db.codes()?, db.sync_folder()?))) else {
        return Ok(());
    };
    let is_inside = std::path::absolute(target)?
        .ancestors()
        .any(|path| same_file::is_same_file(path, &folder).unwrap_or(false));
    ensure!(
        codes.is_empty() || !is_inside,
        "a backup has the teacher's code, so it cannot go in the shared folder; name another place"
    );
    Ok(())
}
