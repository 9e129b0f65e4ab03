//! `wordplay lists`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::{Args, Subcommand};

use crate::cli::context::Context;
use crate::cli::list_options::{FileOptions, back_up_list};
use crate::cli::options::ListFormat;
use crate::cli::{Usage, list_names};
use crate::console::{Console, LineConsole};
use crate::lexicon::Source;
use crate::lexicon::file::{self, WordFile};
use crate::play::WordList;
use crate::render::lists::{preview, replacement};
use crate::store::{SavedBy, Store};
use crate::system::{Stop, notice};
use crate::text::phrase::counted;
use crate::text::shown;
use crate::{console, render, report};

const STANDARD_INPUT: &str = "-";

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
    /// Show what word files hold, and save each in place of any list of its name
    #[command(after_help = "\
Examples:
  wordplay lists add spellings.xlsx --name week3
  wordplay lists add week*.docx --dry-run")]
    Add(AddArguments),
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

#[derive(Args)]
struct AddArguments {
    /// A list or cards, as text, a workbook, .docx, KVTML or JSON; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What to call the list [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// Only show what would be saved
    #[arg(long)]
    dry_run: bool,
    /// Ask nothing: replace a list of that name, and take a file in doubt as plain words
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    options: FileOptions,
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let done = match &arguments.change {
        None => return list(context, arguments.format),
        Some(Change::Add(arguments)) => return add_all(context, arguments),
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

/// A file that fails is named, and the others are saved.
fn add_all(context: &Context, arguments: &AddArguments) -> Result<()> {
    let (files, name) = (&arguments.files, arguments.name.as_deref().map(new_name).transpose()?);
    ensure!(name.is_none() || files.len() == 1, Usage("--name is for one file at a time".into()));
    ensure!(
        name.is_some() || arguments.dry_run || !files.iter().any(|path| path == STANDARD_INPUT),
        Usage("a list from standard input needs a --name".into())
    );
    let (mut added, mut failures) = (Vec::new(), 0);
    for path in files {
        let source = name.clone().unwrap_or_else(|| Source::of_path(path));
        let result = if added.contains(&source) {
            Err(anyhow!(
                "{} would replace {source} from the file before; add it with --name",
                shown(path)
            ))
        } else {
            add_file(context, arguments, path, source.clone())
        };
        match result {
            Ok(()) => added.push(source),
            Err(error) if files.len() == 1 || error.is::<Stop>() => return Err(error),
            Err(error) => {
                notice(&format!("error: {error:#}"));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} could not be used", counted(files.len(), "file"));
    Ok(())
}

fn add_file(
    context: &Context,
    arguments: &AddArguments,
    path: &Path,
    source: Source,
) -> Result<()> {
    let (output, is_piped) = (context.output, path == STANDARD_INPUT);
    let title = if is_piped { "standard input".to_owned() } else { shown(path) };
    let cannot_use = || format!("cannot use the word file {title}");
    let bytes = if is_piped { file::load_from(io::stdin(), 0) } else { file::load(path) };
    let bytes = bytes.with_context(cannot_use)?;
    let read = |options| {
        file::parse(bytes.clone(), &file::extension_of(path), options).with_context(cannot_use)
    };
    let options = file::Options { lists_left_out: true, ..arguments.options.to_read() };
    let mut words = read(&options)?;
    // A closed pipe ends the program with status 0, which must not skip the saving.
    let show =
        |title: &str, words: &WordFile| _ = output.print(&preview(title, words, output.columns()));
    show(&title, &words);
    let as_cards = words.as_cards.clone();
    if let Some(options) = &as_cards
        && console::is_interactive()
        && !is_piped
        && !arguments.yes
    {
        let cards = read(options)?;
        show("Or", &cards);
        let choices = [('c', "Cards, with clues".to_owned()), ('w', "Words alone".to_owned())];
        if !arguments.dry_run
            && LineConsole::new(output).choose("Which is meant?", &choices)? == 'c'
        {
            words = cards;
        }
    }
    if let Some(remarks) = &words.notice {
        notice(&format!("note: {title}: {remarks}"));
    }
    if arguments.dry_run {
        return output.say(&format!("This would be saved as {source}."));
    }
    let saved = add(context, &WordList { source, words: words.lexicon }, arguments.yes)?;
    let _ = output.say(&saved);
    Ok(())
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
        Some(old) if old.loses_something() => back_up_list(&store, source, &old)?,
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
