//! `wordplay sync`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use crate::cli::Usage;
use crate::cli::context::Context;
use crate::exchange::sync::{Folder, SyncEvent};
use crate::render::received;
use crate::store::Store;
use crate::system::notice;
use crate::text::phrase::counted;
use crate::text::shown;

/// A file from this size on takes long enough to read that a person should be told.
const SLOW_BYTES: u64 = 3 << 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay sync ~/Dropbox/wordplay
  wordplay sync --dry-run")]
pub struct Arguments {
    /// A folder that each machine can reach [default: the one used last]
    folder: Option<PathBuf>,
    /// Say what would come in, but change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let path = match &arguments.folder {
        Some(named) => std::path::absolute(named)?,
        None => context.reader()?.read(|db| db.sync_folder())?.ok_or_else(|| {
            Usage("name the shared folder this once, as in `wordplay sync FOLDER`".into())
        })?,
    };
    let folder = Folder::open(&path).with_context(|| {
        format!(
            "cannot open the folder {}, so nothing was synced; plug it in, connect it or make it",
            path.display()
        )
    })?;
    // A stick that is unplugged may leave an empty folder in its place.
    ensure!(
        arguments.folder.is_some() || !folder.names.is_empty() || !folder.not_downloaded.is_empty(),
        "{} no longer has any machine's file, so nothing was synced; plug it in, or name the folder to start afresh",
        path.display()
    );
    if let Some(files) = folder.other_files.describe("file", "that no sync wrote") {
        notice(&format!("note: skipped {files}"));
    }
    for name in &folder.not_downloaded {
        notice(&format!(
            "note: skipped {name}: it is not downloaded from iCloud; open it in Finder"
        ));
    }
    let database = context.database()?;
    let store = if arguments.dry_run { Store::open_copy(&database)? } else { context.writer()? };
    let mut skipped = Vec::new();
    let taken = folder
        .merge_all(&store, |event| tell(event, &mut skipped))
        .context("the sync stopped part of the way, and can be run again")?;
    let (own, is_current) = folder.own_file(&store, &database)?;
    let verb = if arguments.dry_run { "Dry run: would have received" } else { "Received" };
    let others = folder.names.iter().filter(|name| **name != own && !skipped.contains(name));
    let totals = received::totals(&taken);
    let mut lines = vec![match (others.count(), totals) {
        (0, None) => format!("There is nothing from another machine in {} yet.", shown(&path)),
        (others, totals) => {
            let (totals, others) =
                (totals.unwrap_or("nothing new".into()), counted(others, "other file"));
            format!("{verb} {totals} from {others} in {}.", shown(&path))
        }
    }];
    lines.extend(received::details(&taken));
    let published =
        if arguments.dry_run || is_current { Ok(()) } else { folder.publish(&store, &own) };
    if published.is_ok() && !arguments.dry_run {
        lines.push(if is_current {
            format!("This machine's file, {own}, is up to date.")
        } else {
            format!("Sent this machine's games and lists, as {own}.")
        });
        if store.read(|db| db.sync_folder())?.as_ref() != Some(&path) {
            store.remember_folder(&path)?;
            lines.push("From now on, `wordplay sync` uses this folder.".to_owned());
        }
    }
    drop(store);
    // What came in stays, even if the folder cannot be written to.
    published.and(context.output.say(&lines.join("\n")))
}

fn tell(event: SyncEvent<'_>, skipped: &mut Vec<String>) {
    match event {
        SyncEvent::Skipped { name, cause } => {
            notice(&format!("note: skipped {name}: {cause:#}"));
            skipped.push(name.to_owned());
        }
        SyncEvent::Waiting { name, games } => notice(&received::waiting(name, games)),
        SyncEvent::Reading { name, bytes: SLOW_BYTES.. } if io::stderr().is_terminal() => {
            notice(&format!("Reading {name}…"))
        }
        SyncEvent::Reading { .. } => {}
    }
}
