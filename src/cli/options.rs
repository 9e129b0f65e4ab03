//! Options that several commands take.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::Usage;
use crate::games::{self, GAMES, Game, ghost};
use crate::lexicon::{Accents, Level, Lexicon, file};
use crate::record::{Day, PlayerName, Rules, Setup};
use crate::store::{Filter, Snapshot};
use crate::system::notice;
use crate::text::phrase::abridged;
use crate::text::{composed, printable, quoted};

#[derive(Args, Default)]
pub(super) struct Filters {
    /// Only this game
    #[arg(value_parser = game_parser())]
    game: Option<&'static dyn Game>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerName>,
    /// From this day on: 2026-03-01, today, yesterday, or a span such as 7d
    #[arg(long, value_name = "DAY", value_parser = day)]
    since: Option<Day>,
    /// Up to and including this day
    #[arg(long, value_name = "DAY", value_parser = day)]
    until: Option<Day>,
    /// Only this word list, such as easy, daily or file:animals
    #[arg(long, value_name = "LABEL")]
    list: Option<String>,
}

impl Filters {
    /// Fails on an unknown player, and points out an unknown list.
    pub fn resolve(&self, db: &Snapshot<'_>) -> Result<Filter> {
        let Self { game, since, until, .. } = *self;
        if let Some((since, until)) = since.zip(until).filter(|(since, until)| since > until) {
            bail!(Usage(format!("--since {since} is after --until {until}; swap them")));
        }
        let list = self.list.clone().map(composed);
        if let Some(list) = &list {
            let labels = db.list_labels()?;
            if !labels.is_empty() && !labels.contains(list) {
                notice(&format!(
                    "note: no game has the list {}; games here have {}",
                    quoted(list),
                    abridged(&labels, 12)
                ));
            }
        }
        let player = self.player.as_ref().map(|name| db.known(name)).transpose()?;
        Ok(Filter { game, player, since, until, list })
    }
}

fn day(typed: &str) -> Result<Day, String> {
    Day::parse(typed, Day::today())
}

fn game_parser() -> impl TypedValueParser<Value = &'static dyn Game> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name()))
        .try_map(|name| games::named(&name))
}

pub(super) fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::label))
        .map(|label| Level::from_label(&label).unwrap_or_default())
}

pub(super) fn number_in(
    range: std::ops::RangeInclusive<usize>,
) -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(*range.start() as u64..=*range.end() as u64)
}

#[derive(Args)]
pub(super) struct MinLength {
    /// A word counts from this many letters; 4 is a common house rule
    #[arg(long, value_name = "N", default_value = "2", value_parser = number_in(ghost::MIN_LENGTHS))]
    pub min_length: usize,
}

#[derive(Args, Default)]
pub(super) struct WordOptions {
    /// Your own words: a list, a table with clues, or JSON
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Read each line of the file as one entry, such as "ice cream"
    #[arg(long)]
    phrases: bool,
    /// Make letters such as ñ and å letters of their own
    #[arg(long)]
    exact_accents: bool,
}

/// Words with the label that records give them.
pub(super) struct WordList {
    pub label: String,
    pub words: Lexicon,
}

impl WordOptions {
    pub fn accents(&self) -> Accents {
        Accents::exact_if(self.exact_accents)
    }

    /// The file's words, if one was named.
    pub fn read(&self, accents: Accents) -> Result<Option<WordList>> {
        let Some(path) = &self.words else { return Ok(None) };
        let reading = file::read(path, file::Options { phrases: self.phrases, accents })?;
        if let Some(remarks) = reading.notice {
            notice(&format!("note: {}: {remarks}", path.display()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Some(WordList {
            label: composed(format!("file:{}", printable(name.trim()))),
            words: reading.lexicon,
        }))
    }

    /// The file's words, else the level's, else the whole dictionary.
    pub fn list_or(&self, level: Option<Level>) -> Result<WordList> {
        Ok(self.read(self.accents())?.unwrap_or_else(|| match level {
            Some(level) => {
                WordList { label: level.label().to_owned(), words: Lexicon::level(level) }
            }
            None => WordList { label: Lexicon::ENGLISH.to_owned(), words: Lexicon::english() },
        }))
    }

    /// The file or the dictionary, for a message.
    pub fn name(&self) -> String {
        self.words.as_ref().map_or("the dictionary".into(), |path| path.display().to_string())
    }

    pub fn is_file(&self) -> bool {
        self.words.is_some()
    }
}

impl WordList {
    pub fn setup(&self, game: &dyn Game, rules: Rules) -> Setup {
        let list_digest = Some(self.words.digest().to_owned());
        Setup { game: game.name().to_owned(), list: self.label.clone(), list_digest, rules }
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum ListFormat {
    #[default]
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum PageFormat {
    Table,
    Json,
}
