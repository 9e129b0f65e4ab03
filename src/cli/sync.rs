//! `wordplay sync`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use super::Usage;
use super::context::Context;
use crate::exchange::sync::{Event, Folder};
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
pub(super) struct Arguments {
    /// A folder that each machine can reach [default: the one used last]
    folder: Option<PathBuf>,
    /// Say what would come in, but change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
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
        arguments.folder.is_some() || !folder.names.is_empty(),
        "{} no longer has any machine's file, so nothing was synced; plug it in, or name the folder to start afresh",
        path.display()
    );
    if let Some(files) = folder.strangers.describe("file", "that no sync wrote") {
        notice(&format!("note: skipped {files}"));
    }
    let database = context.database()?;
    let store = if arguments.dry_run { Store::open_copy(&database)? } else { context.writer()? };
    let came = folder
        .take_all(&store, tell)
        .context("the sync stopped part of the way, and can be run again")?;
    let (own, is_current) = folder.own_file(&store, &database)?;
    let (verb, wrote) = match arguments.dry_run {
        true => ("Dry run: would have received", "would have been"),
        false => ("Received", "was"),
    };
    let others = counted(folder.names.iter().filter(|name| **name != own).count(), "other file");
    let totals = received::totals(&came).unwrap_or("nothing new".to_owned());
    let mut lines = vec![format!("{verb} {totals} from {others} in {}.", shown(&path))];
    lines.extend(received::details(&came));
    let published = match arguments.dry_run || is_current {
        true => Ok(()),
        false => folder.publish(&store, &own),
    };
    if published.is_ok() {
        store.remember_folder(&path)?;
        let state =
            if is_current { "is up to date".to_owned() } else { format!("{wrote} written") };
        lines.push(format!("This machine's file, {own}, {state}."));
    }
    drop(store);
    // What came in stays, even if the folder cannot be written to.
    published.and(context.output.say(&lines.join("\n")))
}

fn tell(event: Event<'_>) {
    match event {
        Event::Skipped { name, cause } => notice(&format!("note: skipped {name}: {cause:#}")),
        Event::Reading { name, bytes: SLOW_BYTES.. } if io::stderr().is_terminal() => {
            notice(&format!("Reading {name}…"))
        }
        Event::Reading { .. } => {}
    }
}
