//! `wordplay lists`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand};

use super::context::Context;
use super::options::ListFormat;
use super::word_list::WordList;
use super::word_options::FileOptions;
use super::{Usage, list_names};
use crate::lexicon::Source;
use crate::store::Store;
use crate::text::phrase::counted;
use crate::{render, report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay lists add week3.csv
  wordplay hangman --list week3")]
pub(super) struct Arguments {
    #[command(subcommand)]
    change: Option<Change>,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

#[derive(Subcommand)]
enum Change {
    /// Save a word file's words and clues, in place of any list of that name
    #[command(after_help = "Example:\n  wordplay lists add spellings.xlsx --name week3")]
    Add {
        /// A list, words with clues, a workbook, KVTML or JSON
        file: PathBuf,
        /// What to call the list [default: the file's name]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        options: FileOptions,
    },
    /// Rename a list and its games, or join it to another
    #[command(after_help = "Example:\n  wordplay lists rename 'week4 (1)' week4")]
    Rename {
        /// The name now
        old: String,
        /// The name from now on
        new: String,
    },
    /// Forget a list, but keep its games
    #[command(after_help = "Example:\n  wordplay lists remove week3")]
    Remove {
        /// The list to forget
        name: String,
    },
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let done = match &arguments.change {
        None => return list(context, arguments.format),
        Some(Change::Add { file, name, options }) => {
            let name = name.as_deref().map(new_name).transpose()?;
            let list = WordList::read(file, &options.to_read())?;
            let source = name.unwrap_or(list.source);
            let store = context.writer()?;
            if let Some(renamed) = store.read(|db| db.renamed_list(&source, &list.words))? {
                let [old, new] = [&source, &renamed].map(|list| for_shell(list.name()));
                bail!(
                    "these words were renamed from {source} to {renamed}; save them with --name {new}, \
                     or first run `wordplay lists rename {new} {old}`"
                );
            }
            store.save_list(&source, &list.words)?;
            let clues = counted(list.words.clues().lines().count(), "clue");
            format!(
                "Saved {source}, with {} and {clues}. To play it: wordplay hangman --list {}",
                counted(list.words.len(), "word"),
                for_shell(source.name())
            )
        }
        Some(Change::Rename { old, new }) => {
            rename(context, &context.editor()?, old, &new_name(new)?)?
        }
        Some(Change::Remove { name }) => {
            let store = context.editor()?;
            let list = list_names::find(name, &store.read(|db| db.saved_sources())?)?;
            let effect = format!("This forgets the list {list}, and keeps its games.");
            context.confirm_and_back_up(&store, "removal", &effect, true)?;
            store.remove_list(&list).map(|()| format!("Removed {list}."))?
        }
    };
    context.output.say(&done)
}

fn new_name(typed: &str) -> Result<Source> {
    let list = Source::file(typed);
    ensure!(!list.name().is_empty(), Usage("a list's name needs at least one character".into()));
    Ok(list)
}

fn for_shell(name: &str) -> String {
    match name.chars().all(|sign| sign.is_alphanumeric() || "._-".contains(sign)) {
        true => name.to_owned(),
        // Only double quotes work on Windows too.
        false if !name.contains(['"', '$', '`', '\\', '!']) => format!("\"{name}\""),
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}

fn rename(context: &Context, store: &Store, old: &str, new: &Source) -> Result<String> {
    let mut known = store.read(|db| db.sources())?;
    known.retain(|list| matches!(list, Source::File(_)));
    // Of two names that differ only in letter case, the one typed is meant.
    let old = Some(Source::file(old))
        .filter(|old| known.contains(old))
        .map_or_else(|| list_names::find(old, &known), Ok)?;
    ensure!(old != *new, "{old} has that name already");
    if known.contains(new) {
        let effect =
            format!("This joins {old} to {new}, whose words become those that were saved last.");
        context.confirm_and_back_up(store, "merge", &effect, true)?;
    }
    store.rename_list(&old, new).map(|()| format!("{old} and its games are now {new}."))
}

fn list(context: &Context, format: ListFormat) -> Result<()> {
    let (output, lists) = (context.output, context.reader()?.read(report::lists::gather)?);
    match format {
        ListFormat::Table => output.print(&render::lists::text(&lists, output.columns())),
        ListFormat::Json => output.json(&report::lists::rows(&lists)),
        ListFormat::Csv => {
            output.write(&report::csv(&["list", "words"], report::lists::rows(&lists))?)
        }
    }
}
