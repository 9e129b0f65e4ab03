//! `wordplay solve`

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};

use super::ghost::RuleOptions;
use crate::cli::Usage;
use crate::cli::context::Context;
use crate::cli::format::FormatOption;
use crate::cli::list_options::ListOptions;
use crate::cli::options::number_in;
use crate::games::{ghost, hangman};
use crate::text::quoted;
use crate::words::Source;

/// Get advice on a position
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Examples:
  wordplay solve hangman a_s_r_ --missed te
  wordplay solve ghost gho"
)]
pub enum Command {
    /// Count the words that fit, and name the coach's letter
    #[command(after_help = "Example:\n  wordplay solve hangman a_s_r_ --missed te")]
    Hangman {
        /// The word so far, with _ for each hidden letter
        pattern: String,
        /// The letters that failed
        #[arg(long, value_name = "LETTERS")]
        missed: Option<String>,
        #[command(flatten)]
        shared: Shared,
    },
    /// List the legal and the safe letters for the player to move
    #[command(after_help = "Example:\n  wordplay solve ghost gho --players 3 --min-length 4")]
    Ghost {
        /// The letters so far [default: none]
        fragment: Option<String>,
        /// How many play
        #[arg(long, value_name = "N", default_value = "2", value_parser = number_in(ghost::PLAYERS))]
        players: usize,
        #[command(flatten)]
        rules: RuleOptions,
        #[command(flatten)]
        shared: Shared,
    },
}

#[derive(Args)]
pub struct Shared {
    #[command(flatten)]
    source: ListOptions,
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(context: &Context, command: &Command) -> Result<()> {
    let (Command::Hangman { shared, .. } | Command::Ghost { shared, .. }) = command;
    let words = shared.source.list_or(context, Source::English)?.words;
    let matching = words.matching();
    match command {
        Command::Hangman { pattern, missed, .. } => {
            let missed = missed.as_deref().unwrap_or_default();
            let position = hangman::solver::Pattern::parse(pattern, missed, matching);
            let solution = position.map_err(|error| Usage(error.to_string()))?.solve(&words);
            shared.format.print(context, &solution)
        }
        Command::Ghost { fragment, players, rules, .. } => {
            let typed = matching.lower_case(fragment.as_deref().unwrap_or_default().trim());
            ensure!(
                typed
                    .chars()
                    .all(|character| matching.letter(character).is_some()
                        || matching.is_mark(character)),
                Usage(format!("the fragment {} is not letters alone, such as gho", quoted(&typed)))
            );
            let fragment: String = matching.letters(&typed).collect();
            let solution =
                ghost::advice::solve(&words, &fragment, *players, rules.for_words(&words))?;
            shared.format.print(context, &solution)
        }
    }
}
