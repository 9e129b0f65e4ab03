//! The command line: the arguments, and a file for each command. Only here are the parts wired up.

mod commands;
mod context;
mod format;
mod help;
mod list_options;
mod options;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::system::{Stop, notice, signals};
use crate::text::{is_control, printable};
use commands::{
    amend, changes, classes, db, export, ghost, hangman, history, import, lists, manual, players,
    progress, resume, show, solve, stats, sync, teacher, today, words,
};
use context::{Context, Globals};

/// Hangman and Ghost, with leaderboards, reviews and a long memory
#[derive(Parser)]
#[command(
    name = "wordplay",
    bin_name = "wordplay",
    version,
    after_help = "\
Examples:
  wordplay                   Open the menu
  wordplay hangman           Guess a word
  wordplay ghost Red Blue    Play Ghost at one keyboard
  wordplay stats             See who leads"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

// `defer` builds only the chosen command's arguments, which takes an eighth off a game's start. A
// struct of arguments must then have no doc comment, which would replace its command's description.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Guess a secret word before six letters fail
    Hangman(hangman::Arguments),
    /// Take turns to add a letter, without completing a word
    Ghost(ghost::Arguments),
    /// Continue an unfinished game
    Resume(resume::Arguments),
    /// Show the leaderboards, a profile, or the words most lost
    Stats(stats::Arguments),
    /// Show who has done the word of the day, and who leads the week
    Today(today::Arguments),
    /// List games, newest first
    History(history::Arguments),
    /// Replay a game, with a review of each move
    Show(show::Arguments),
    #[command(subcommand)]
    Solve(solve::Command),
    /// Show the saved word lists, or add, correct, rename or remove one
    Lists(lists::Arguments),
    /// Show the classes, or change a register or what is set
    Classes(classes::Arguments),
    /// Show each pupil's progress on your word lists
    Progress(progress::Arguments),
    /// Print the teacher's code, or lock or unlock this machine
    Teacher(teacher::Arguments),
    #[command(subcommand)]
    Words(words::Command),
    /// List the players, or rename, merge or remove one
    Players(players::Arguments),
    /// Give games to the right player, or remove them
    Amend(amend::Arguments),
    /// List the changes to players, lists, classes and games
    Changes(changes::Arguments),
    /// Take a change back
    Undo(changes::UndoArguments),
    /// Destroy for good what has been removed
    Erase(changes::EraseArguments),
    /// Keep several machines the same, through a shared folder
    Sync(sync::Arguments),
    /// Write finished games for a spreadsheet or a script
    Export(export::Arguments),
    /// Add the games of an export, a database or a backup
    Import(import::Arguments),
    #[command(subcommand)]
    Db(db::Command),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  wordplay completions fish > ~/.config/fish/completions/wordplay.fish"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  wordplay man | man -l -")]
    Man,
    /// Print the notices of the word lists and libraries inside
    #[command(after_help = "Example:\n  wordplay licenses | less")]
    Licenses,
}

const NOTICES: &str = concat!(
    include_str!("../../notices/words.txt"),
    include_str!("../../words/SCOWL-NOTICE.txt"),
    include_str!("../../words/WORDNET-NOTICE.txt"),
    include_str!("../../notices/runtime.txt"),
    include_str!("../../notices/crates.txt"),
);

/// Wrong usage that the argument parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Runs the `wordplay` program on these arguments, of which the first is the program's name.
///
/// It is meant to be all of a `main`: it uses the standard streams, leaves signal handlers and a
/// panic hook behind, and ends the process on a signal or when the terminal closes.
///
/// ```
/// use std::process::ExitCode;
///
/// assert_eq!(wordplay::run(["wordplay", "solve", "ghost", "gho"]), ExitCode::SUCCESS);
/// ```
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
    signals::install();
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let parser = help::grouped(Cli::command()).color(context::colour_among(&arguments));
    let status = match parser
        .try_get_matches_from(arguments)
        .and_then(|mut found| Cli::from_arg_matches_mut(&mut found))
    {
        Ok(cli) => execute(cli).map_or_else(|error| report_failure(&error), |()| 0),
        Err(mut error) => {
            make_printable(&mut error);
            let _ = error.print();
            if error.use_stderr() { 2 } else { 0 }
        }
    };
    ExitCode::from(status)
}

/// The parser cites what was typed as it is, control codes included.
fn make_printable(error: &mut clap::Error) {
    let is_raw = |value: &ContextValue| match value {
        ContextValue::String(typed) => typed.contains(is_control),
        _ => false,
    };
    let raw = error.context().filter(|(_, value)| is_raw(value));
    let raw: Vec<_> = raw.map(|(kind, value)| (kind, value.to_string())).collect();
    for (kind, typed) in raw {
        error.insert(kind, ContextValue::String(printable(&typed).into_owned()));
        // A tip repeats the text among colour codes of its own.
        error.remove(ContextKind::Suggested);
    }
}

fn execute(Cli { command, globals }: Cli) -> Result<()> {
    let context = Context::new(globals);
    let done = dispatch(&context, command);
    context.finish_sync();
    done
}

fn dispatch(context: &Context, command: Option<Command>) -> Result<()> {
    match command {
        None if crate::ui::console::is_interactive() => {
            crate::ui::menu::run(context.reader()?, &|| context.writer(), context.console())
        }
        None => {
            let help = help::grouped(Cli::command()).render_help();
            let help = if context.output.has_colour() {
                help.ansi().to_string()
            } else {
                help.to_string()
            };
            context.output.write(&format!("{}\n", help.trim_end()))
        }
        Some(Command::Hangman(arguments)) => hangman::run(context, &arguments),
        Some(Command::Ghost(arguments)) => ghost::run(context, &arguments),
        Some(Command::Resume(arguments)) => resume::run(context, &arguments),
        Some(Command::Stats(arguments)) => stats::run(context, &arguments),
        Some(Command::Today(arguments)) => today::run(context, &arguments),
        Some(Command::History(arguments)) => history::run(context, &arguments),
        Some(Command::Show(arguments)) => show::run(context, &arguments),
        Some(Command::Lists(arguments)) => lists::run(context, &arguments),
        Some(Command::Classes(arguments)) => classes::run(context, &arguments),
        Some(Command::Progress(arguments)) => progress::run(context, &arguments),
        Some(Command::Teacher(arguments)) => teacher::run(context, &arguments),
        Some(Command::Export(arguments)) => export::run(context, &arguments),
        Some(Command::Import(arguments)) => import::run(context, &arguments),
        Some(Command::Sync(arguments)) => sync::run(context, &arguments),
        Some(Command::Players(arguments)) => players::run(context, &arguments),
        Some(Command::Amend(arguments)) => amend::run(context, &arguments),
        Some(Command::Changes(arguments)) => changes::list(context, &arguments),
        Some(Command::Undo(arguments)) => changes::undo(context, &arguments),
        Some(Command::Erase(arguments)) => changes::erase(context, &arguments),
        Some(Command::Words(command)) => words::run(context, &command),
        Some(Command::Solve(command)) => solve::run(context, &command),
        Some(Command::Db(command)) => db::run(context, &command),
        Some(Command::Completions { shell }) => {
            // The generator panics if its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            let mut program = help::with_inner_commands(Cli::command());
            clap_complete::generate(shell, &mut program, "wordplay", &mut script);
            context.output.stream(|out| Ok(out.write_all(&script)?))
        }
        Some(Command::Licenses) => context.output.write(NOTICES),
        Some(Command::Man) => context.output.stream(|out| Ok(manual::write(Cli::command(), out)?)),
    }
}

/// Tells the user what went wrong, if anything did, and returns the exit status.
fn report_failure(error: &anyhow::Error) -> u8 {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    if let Some(stop) = error.downcast_ref::<Stop>() {
        return stop.status();
    }
    notice(&format!("error: {error:#}"));
    if error.is::<Usage>() { 2 } else { 1 }
}
