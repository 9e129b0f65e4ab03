//! `wordplay words`

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};

use crate::cli::context::Context;
use crate::cli::format::FormatOption;
use crate::cli::list_options::ListOptions;
use crate::cli::options::{level_parser, theme_parser};
use crate::reports::word_list::{Pars, Words};
use crate::text::{composed, quoted};
use crate::words::{Definition, Lexicon, Matching, Source, lower_case};

/// Print a word list, rate its words, or look one up
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "\
Examples:
  wordplay words list --words animals.csv
  wordplay words rate --level hard"
)]
pub enum Command {
    /// Print the words that a game would use, sorted
    #[command(after_help = "Example:\n  wordplay words list --level easy")]
    List(ListArguments),
    /// Print each word with its par: the coach's misses, where 6 is a loss
    #[command(after_help = "Example:\n  wordplay words rate --words animals.csv")]
    Rate(ListArguments),
    /// Print what a word of the dictionary means
    #[command(after_help = "Example:\n  wordplay words define geese")]
    Define {
        /// The word, in any of its forms
        word: String,
        #[command(flatten)]
        format: FormatOption,
    },
}

#[derive(Args)]
pub struct ListArguments {
    /// One level's Hangman words [default: the whole dictionary]
    #[arg(long, value_parser = level_parser(), conflicts_with_all = ["words", "list"])]
    level: Option<Source>,
    /// One theme's words
    #[arg(long, value_name = "NAME", value_parser = theme_parser(), ignore_case = true)]
    #[arg(conflicts_with_all = ["level", "words", "list"])]
    theme: Option<Source>,
    #[command(flatten)]
    file: ListOptions,
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(context: &Context, command: &Command) -> Result<()> {
    match command {
        Command::List(list) => list.format.print(context, &Words(list.words(context)?)),
        Command::Rate(list) => list.format.print(context, &Pars(list.words(context)?)),
        Command::Define { word, format } => define(context, word, format),
    }
}

fn define(context: &Context, typed: &str, format: &FormatOption) -> Result<()> {
    // The dictionary spells `café` as `cafe`.
    let lower = composed(lower_case(typed.trim()).to_string());
    let plain: String = Matching::default().letters(&lower).collect();
    ensure!(
        lower.chars().all(char::is_alphabetic) && Lexicon::english().contains(&plain),
        "{} is not in the dictionary",
        quoted(typed)
    );
    format.print(context, &Definition::of(&plain))
}

impl ListArguments {
    fn words(&self, context: &Context) -> Result<Lexicon> {
        let usual = self.theme.clone().or(self.level.clone()).unwrap_or(Source::English);
        Ok(self.file.list_or(context, usual)?.words)
    }
}
