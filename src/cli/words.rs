//! `wordplay words`

use anyhow::Result;
use clap::{Args, Subcommand};
use serde::Serializer;
use serde_json::{Value, json};

use super::context::Context;
use super::options::{ListFormat, level_parser};
use super::word_options::WordOptions;
use crate::games::hangman::solver;
use crate::lexicon::Level;
use crate::report;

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
    #[arg(long, value_parser = level_parser(), conflicts_with_all = ["words", "list"])]
    level: Option<Level>,
    #[command(flatten)]
    file: WordOptions,
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

pub(super) fn run(context: &Context, command: &Command) -> Result<()> {
    let (Command::List(source) | Command::Rate(source)) = command;
    let words = source.file.list_or(context, source.level)?.words;
    let (header, rows): (_, Box<dyn Iterator<Item = Value>>) = match (command, source.format) {
        (Command::List(_), ListFormat::Table) => return context.output.write(words.text()),
        (Command::Rate(_), ListFormat::Table) => {
            let pars = solver::pars(&words);
            return context.output.stream(|out| {
                Ok(pars.iter().try_for_each(|(word, par)| writeln!(out, "{word}\t{par}"))?)
            });
        }
        (Command::List(_), _) => (
            ["word", "clue"],
            Box::new(words.words().map(|word| json!({ "word": word, "clue": words.clue(word) }))),
        ),
        (Command::Rate(_), _) => (
            ["word", "par"],
            Box::new(
                solver::pars(&words)
                    .into_iter()
                    .map(|(word, par)| json!({ "word": word, "par": par })),
            ),
        ),
    };
    match source.format {
        ListFormat::Csv => context.output.write(&report::csv(&header, rows)?),
        _ => context.output.stream(|out| {
            serde_json::Serializer::new(&mut *out)
                .collect_seq(rows)
                .map_err(std::io::Error::from)?;
            Ok(writeln!(out)?)
        }),
    }
}
