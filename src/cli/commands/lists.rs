//! `wordplay lists`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand};

use crate::cli::context::Context;
use crate::cli::list_options::FileOptions;
use crate::cli::list_options::read_file;
use crate::cli::options::ListFormat;
use crate::cli::{Usage, list_names};
use crate::lexicon::Source;
use crate::play::WordList;
use crate::render::lists::replacement;
use crate::store::{SavedBy, Store};
use crate::system::notice;
use crate::text::phrase::counted;
use crate::{console, render, report};

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay lists add week3.csv
  wordplay hangman --list week3")]
pub struct Arguments {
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
        /// Do not ask before replacing a list of that name
        #[arg(long, short)]
        yes: bool,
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

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let done = match &arguments.change {
        None => return list(context, arguments.format),
        Some(Change::Add { file, name, yes, options }) => {
            let name = name.as_deref().map(new_name).transpose()?;
            let mut list = read_file(file, &options.to_read())?;
            list.source = name.unwrap_or(list.source);
            add(context, &list, *yes)?
        }
        Some(Change::Rename { old, new }) => {
            rename(context, &context.editor()?, old, &new_name(new)?)?
        }
        Some(Change::Remove { name }) => {
            let store = context.editor()?;
            let list = store.read(|db| list_names::resolve_own(db, name))?;
            ensure!(store.read(|db| db.has_list(&list))?, "there is no list {list} any more");
            let effect = format!("This forgets the list {list}, and keeps its games.");
            context.confirm_and_back_up(&store, "removal", &effect, true)?;
            store.remove_list(&list).map(|()| format!("Removed {list}."))?
        }
    };
    context.output.say(&done)
}

fn add(
    context: &Context,
    WordList { source, words }: &WordList,
    is_agreed: bool,
) -> Result<String> {
    let store = context.writer()?;
    if let Some(renamed) = store.read(|db| db.renamed_list(source, words))? {
        let [old, new] = store.read(|db| {
            Ok([source, &renamed].map(|list| for_shell(&list_names::shortest(db, list))))
        })?;
        bail!(
            "these words were renamed from {source} to {renamed}; save them with --name {new}, \
             or first run `wordplay lists rename {new} {old}`"
        );
    }
    match store.read_and_close(|db| db.replaced_by(source, words))? {
        Some(old) if old.has_other_words && !is_agreed && console::is_interactive() => {
            let effect = format!("{} To keep both, use --name.", replacement(source, &old));
            context.confirm_and_back_up(&store, "replacement", &effect, false)?;
        }
        Some(old) if old.has_other_words || old.loses_clues => {
            let backup = store.back_up_beside("replacement")?;
            notice(&format!("note: {} Backup: {}", replacement(source, &old), backup.display()));
        }
        _ => {}
    }
    store.save_list(source, words, SavedBy::Adding)?;
    store.read(|db| {
        list_names::note_if_shadowed(db, source);
        Ok(format!(
            "Saved {source}, with {} and {}. To play it: wordplay hangman --list {}",
            counted(words.len(), "word"),
            counted(words.clues().lines().count(), "clue"),
            for_shell(&list_names::shortest(db, source))
        ))
    })
}

fn new_name(typed: &str) -> Result<Source> {
    let list = Source::file(typed);
    ensure!(!list.name().is_empty(), Usage("a list's name needs at least one character".into()));
    Ok(list)
}

fn for_shell(name: &str) -> String {
    if name.chars().all(|character| character.is_alphanumeric() || "._-:".contains(character)) {
        name.to_owned()
    } else if !name.contains(['"', '$', '`', '\\', '!']) {
        // Only double quotes work on Windows too.
        format!("\"{name}\"")
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}

fn rename(context: &Context, store: &Store, old: &str, new: &Source) -> Result<String> {
    let old = store.read(|db| list_names::resolve_own(db, old))?;
    ensure!(old != *new, "{old} has that name already");
    if store.read(|db| db.sources())?.contains(new) {
        let effect =
            format!("This joins {old} to {new}, whose words become those that were saved last.");
        context.confirm_and_back_up(store, "merge", &effect, true)?;
    }
    store.rename_list(&old, new)?;
    store.read(|db| {
        list_names::note_if_shadowed(db, new);
        Ok(format!("{old} and its games are now {new}."))
    })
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
