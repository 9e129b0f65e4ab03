//! `wordplay words`

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use serde::Serializer;
use serde_json::{Value, json};

use crate::cli::context::Context;
use crate::cli::list_options::ListOptions;
use crate::cli::options::{ListFormat, level_parser, theme_parser};
use crate::games::hangman::solver;
use crate::lexicon::{Definition, Lexicon, Matching, Source, lower_case};
use crate::text::{composed, quoted};
use crate::{render, report};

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
        /// For people or for scripts
        #[arg(long, default_value = "table")]
        format: ListFormat,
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
    /// For people or for scripts
    #[arg(long, default_value = "table")]
    format: ListFormat,
}

pub fn run(context: &Context, command: &Command) -> Result<()> {
    match command {
        Command::List(source) => list(context, source, false),
        Command::Rate(source) => list(context, source, true),
        Command::Define { word, format } => define(context, word, *format),
    }
}

fn define(context: &Context, typed: &str, format: ListFormat) -> Result<()> {
    // The dictionary spells `café` as `cafe`.
    let lower = composed(lower_case(typed.trim()).to_string());
    let plain: String = Matching::default().letters(&lower).collect();
    ensure!(
        lower.chars().all(char::is_alphabetic) && Lexicon::english().contains(&plain),
        "{} is not in the dictionary",
        quoted(typed)
    );
    let (output, definition) = (context.output, Definition::of(&plain));
    match format {
        ListFormat::Table => output.print(&render::meanings::text(&definition, output.columns())),
        ListFormat::Json => output.json(&json!(definition)),
        ListFormat::Csv => {
            let rows = definition.meanings.iter().map(|meaning| json!(meaning));
            output.write(&report::csv(&["part", "text"], rows)?)
        }
    }
}

fn list(context: &Context, source: &ListArguments, with_pars: bool) -> Result<()> {
    let usual = source.theme.clone().or(source.level.clone()).unwrap_or(Source::English);
    let words = source.file.list_or(context, usual)?.words;
    let (header, rows): (_, Box<dyn Iterator<Item = Value>>) = match (with_pars, source.format) {
        (false, ListFormat::Table) => return context.output.write(words.text()),
        (true, ListFormat::Table) => {
            let pars = solver::pars(&words);
            return context.output.stream(|out| {
                Ok(pars.iter().try_for_each(|(word, par)| writeln!(out, "{word}\t{par}"))?)
            });
        }
        (false, _) => (
            ["word", "clue"],
            Box::new(words.words().map(|word| json!({ "word": word, "clue": words.clue(word) }))),
        ),
        (true, _) => (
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
