//! `wordplay classes`

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::{Args, Subcommand};

use crate::app::classes::{Ending, NewPupils};
use crate::app::list_names;
use crate::class::ClassName;
use crate::cli::context::Context;
use crate::cli::format::FormatOption;
use crate::name::PlayerName;
use crate::reports::Report;
use crate::reports::classes::ClassList;
use crate::store::{Database, Store};
use crate::system::notice;
use crate::text::phrase::{abridged, counted, joined};
use crate::text::shown;
use crate::time::Day;
use crate::ui::console::{self, LineConsole};
use crate::ui::pupils::ask_who_returns;
use crate::ui::wording::classes::{guessed_encoding, new_code, renamed, shared_names};
use crate::words::file;

#[derive(Args)]
#[command(after_help = "\
Examples:
  wordplay classes add 7B --roster 7B.xlsx
  wordplay classes set 7B week1")]
pub struct Arguments {
    #[command(subcommand)]
    change: Option<Change>,
    #[command(flatten)]
    format: FormatOption,
}

#[derive(Subcommand)]
enum Change {
    /// Make a class, or add pupils to it
    #[command(after_help = "Example:\n  wordplay classes add 7B Red Blue")]
    Add {
        #[command(flatten)]
        class: Named,
        /// The pupils' names
        #[arg(value_name = "PUPIL", value_parser = PlayerName::typed)]
        pupils: Vec<PlayerName>,
        /// A name on each line, or a table with a name column, as text, CSV or a workbook
        #[arg(long, value_name = "FILE")]
        roster: Option<PathBuf>,
        /// A name from a class that has ended is the same pupil, and keeps their games
        #[arg(long)]
        returning: bool,
    },
    /// Take pupils off a register, and keep their games
    #[command(after_help = "Example:\n  wordplay classes drop 7B Blue")]
    Drop {
        #[command(flatten)]
        class: Named,
        /// The pupils' names
        #[arg(value_name = "PUPIL", required = true, value_parser = PlayerName::stored)]
        pupils: Vec<PlayerName>,
    },
    /// Give a class another name, and keep its pupils, lists and marks
    #[command(after_help = "Example:\n  wordplay classes rename 7B 8B")]
    Rename {
        /// The name now
        #[arg(value_parser = ClassName::typed)]
        old: ClassName,
        /// The name from now on
        #[arg(value_parser = ClassName::typed)]
        new: ClassName,
    },
    /// Set lists as homework, after those already set
    #[command(after_help = "Example:\n  wordplay classes set 7B week1 week2 --due friday")]
    Set {
        #[command(flatten)]
        homework: Lists,
        /// The day they are due: 2026-03-01, tomorrow, friday, or 7d for in a week
        #[arg(long, value_name = "DAY", value_parser = due_day)]
        due: Option<Day>,
    },
    /// Take lists out of a class's homework and marks
    #[command(after_help = "Example:\n  wordplay classes unset 7B week2")]
    Unset(Lists),
    /// End a class
    #[command(after_help = "Example:\n  wordplay classes remove 7B --with-pupils")]
    Remove {
        #[command(flatten)]
        class: Named,
        /// Also remove the pupils who are in no other class, with their games
        #[arg(long)]
        with_pupils: bool,
        /// Do not ask first in a terminal
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(Args)]
struct Named {
    /// The class's name
    #[arg(value_name = "CLASS", value_parser = ClassName::typed)]
    name: ClassName,
}

#[derive(Args)]
struct Lists {
    #[command(flatten)]
    class: Named,
    /// Saved lists, themes or levels
    #[arg(value_name = "LIST", required = true)]
    lists: Vec<String>,
}

fn due_day(typed: &str) -> Result<Day, String> {
    Day::parse_ahead(typed, Day::today())
}

pub fn run(context: &Context, arguments: &Arguments) -> Result<()> {
    let Some(change) = &arguments.change else {
        return arguments
            .format
            .print(context, &ClassList(context.reader()?.read(Database::classes)?));
    };
    let (store, class, change) = match change {
        Change::Add { class, pupils, roster, returning } => {
            let (store, change) = add(context, &class.name, pupils, roster.as_ref(), *returning)?;
            (store, &class.name, change)
        }
        Change::Drop { class, pupils } => {
            let store = context.editor()?;
            let change = store.drop_from_class(&class.name, pupils)?;
            (store, &class.name, change)
        }
        Change::Rename { old, new } => {
            let store = context.editor()?;
            let change = store.rename_class(old, new)?;
            (store, new, change)
        }
        Change::Set { homework: Lists { class, lists }, .. }
        | Change::Unset(Lists { class, lists }) => {
            let store = context.editor()?;
            let lists: Vec<_> = store
                .read(|db| lists.iter().map(|typed| list_names::resolve(db, typed)).collect())?;
            let change = match change {
                Change::Set { due, .. } => store.set_lists(&class.name, &lists, *due)?,
                _ => store.unset_lists(&class.name, &lists)?,
            };
            (store, &class.name, change)
        }
        Change::Remove { class, with_pupils, yes } => {
            return remove(context, &class.name, *with_pupils, *yes);
        }
    };
    let class = store.read(|db| db.class(class))?;
    context.output.print(ClassList(vec![class]).text(context.output.columns()))?;
    context.report_change("", change)
}

fn add(
    context: &Context,
    class: &ClassName,
    named: &[PlayerName],
    path: Option<&PathBuf>,
    are_returning: bool,
) -> Result<(Store, Option<i64>)> {
    let roster = path.map(|path| file::load(path)).transpose();
    let pupils = roster.and_then(|roster| NewPupils::read(class, named, roster));
    let mut pupils = match path {
        Some(path) => pupils.with_context(|| format!("cannot use the roster {}", shown(path)))?,
        None => pupils?,
    };
    if let (Some(path), [_, ..]) = (path, &pupils.left_out[..]) {
        notice(&format!(
            "note: {}: took for no pupil {}",
            shown(path),
            abridged(&pupils.left_out, 5)
        ));
    }
    let store = context.writer()?;
    if are_returning {
        pupils.returning = pupils.namesakes(&store)?.into_iter().map(|(name, _)| name).collect();
    } else if console::is_interactive() {
        ask_who_returns(&mut LineConsole::new(context.output), &store, &mut pupils)?;
    }
    let added = pupils.add(&store)?;
    if let Some(renamed) = renamed(&added) {
        let _ = context
            .output
            .say(format!("{renamed} If these are the same pupils, undo this and add --returning."));
    }
    if let Some(guess) = guessed_encoding(&pupils) {
        notice(&format!("note: the roster is {guess}"));
    }
    if let Some(shared) = shared_names(&added) {
        notice(&format!("note: {shared}"));
    }
    if let Some(code) = &added.new_code {
        let _ = context.output.say(format!("{}\n", new_code(code)));
    }
    Ok((store, added.change))
}

fn remove(context: &Context, name: &ClassName, with_pupils: bool, is_agreed: bool) -> Result<()> {
    let store = context.editor()?;
    let ending = store.read(|db| Ending::prepare(db, name, with_pupils))?;
    let Ending { class, leaving } = &ending;
    let effect = match &leaving[..] {
        [] => format!("This ends the class {class}, and keeps its pupils and their games."),
        _ => format!(
            "This ends the class {class}, and removes {} with their games: {}.",
            counted(leaving.len(), "pupil"),
            joined(leaving, ", ")
        ),
    };
    context.confirm(
        &store,
        "the class was not removed",
        &effect,
        is_agreed || !console::is_interactive(),
    )?;
    context.report_change(&format!("Removed {class}."), ending.end(&store)?)
}
