//! `wordplay words`

use anyhow::Result;
use clap::{Args, Subcommand};

use super::context::Context;
use super::options::level_parser;
use super::word_options::WordOptions;
use crate::games::hangman::solver;
use crate::lexicon::Level;

/// Print a word list, or rate its words
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  wordplay words list --words animals.csv
  wordplay words rate --level hard")]
pub(super) enum Command {
    /// Print the words that a game would use, sorted
    #[command(after_help = "Example:\n  wordplay words list --level easy")]
    List(ListArguments),
    /// Print each word with its par: the coach's misses, where 6 is a loss
    #[command(after_help = "Example:\n  wordplay words rate --words animals.csv")]
    Rate(ListArguments),
}

#[derive(Args)]
pub(super) struct ListArguments {
    /// One level's Hangman words [default: the whole dictionary]
    #[arg(long, value_parser = level_parser(), conflicts_with = "words")]
    level: Option<Level>,
    #[command(flatten)]
    file: WordOptions,
}

pub(super) fn run(context: &Context, command: &Command) -> Result<()> {
    let (Command::List(source) | Command::Rate(source)) = command;
    let words = source.file.list_or(source.level)?.words;
    context.output.stream(|out| {
        match command {
            Command::List(_) => out.write_all(words.text().as_bytes())?,
            Command::Rate(_) => solver::pars(&words)
                .iter()
                .try_for_each(|(word, par)| writeln!(out, "{word}\t{par}"))?,
        }
        Ok(())
    })
}
