//! `wordplay solve`

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use serde_json::json;

use super::ghost::RuleOptions;
use crate::cli::Usage;
use crate::cli::context::Context;
use crate::cli::list_options::ListOptions;
use crate::cli::options::{ListFormat, number_in};
use crate::games::{ghost, hangman};
use crate::lexicon::Source;
use crate::render::solutions;
use crate::report;
use crate::text::quoted;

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
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

pub fn run(context: &Context, command: &Command) -> Result<()> {
    let output = context.output;
    let (Command::Hangman { shared, .. } | Command::Ghost { shared, .. }) = command;
    let words = shared.source.list_or(context, Source::English)?.words;
    let matching = words.matching();
    match command {
        Command::Hangman { pattern, missed, .. } => {
            let missed = missed.as_deref().unwrap_or_default();
            let position = hangman::solver::Pattern::parse(pattern, missed, matching);
            let solution = position.map_err(|error| Usage(error.to_string()))?.solve(&words);
            match shared.format {
                ListFormat::Json => output.json(&solution),
                ListFormat::Csv => output.write(&report::csv(
                    &["letter", "hit"],
                    solution.letters.iter().map(|odds| json!(odds)),
                )?),
                ListFormat::Table => output.say(&solutions::hangman(&solution, output.columns())),
            }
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
                ghost::solver::solve(&words, &fragment, *players, rules.for_words(&words))?;
            match shared.format {
                ListFormat::Json => output.json(&solution),
                ListFormat::Csv => {
                    let row = |letter| {
                        json!({
                            "letter": letter,
                            "safe": solution.safe.contains(letter),
                            "example": solution.examples.get(letter),
                        })
                    };
                    output.write(&report::csv(
                        &["letter", "safe", "example"],
                        solution.legal.iter().map(row),
                    )?)
                }
                ListFormat::Table => output.say(&solutions::ghost(&solution)),
            }
        }
    }
}
