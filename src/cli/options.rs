//! Options that several commands take.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use super::Usage;
use crate::games::{GAMES, Game};
use crate::lexicon::{Level, Source};
use crate::name::PlayerName;
use crate::store::{Filter, Snapshot};
use crate::system::notice;
use crate::text::phrase::{abridged, listed};
use crate::text::{composed, quoted};
use crate::time::Day;

#[derive(Args)]
pub(super) struct Filters {
    /// Only this game
    #[arg(value_parser = game_parser())]
    game: Option<&'static Game>,
    /// Only this player's games
    #[arg(long, value_name = "NAME", value_parser = PlayerName::stored)]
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
        let list = self.list.clone().map(|typed| meant_list(db, &composed(typed))).transpose()?;
        let player = self.player.as_ref().map(|name| db.known(name)).transpose()?;
        Ok(Filter { game, player, since, until, list })
    }
}

/// The list that was meant: `Animals.csv` finds `file:animals`, if nothing else could be meant.
fn meant_list(db: &Snapshot<'_>, typed: &str) -> Result<Source> {
    let (played, named) = (db.sources()?, Source::from_label(typed));
    if played.is_empty() || played.contains(&named) {
        return Ok(named);
    }
    let stem = named.name().rsplit_once('.').map_or(named.name(), |(stem, _)| stem).to_lowercase();
    let is_alike =
        |list: &&Source| matches!(list, Source::File(name) if name.to_lowercase() == stem);
    let files: Vec<_> = played.iter().filter(is_alike).collect();
    let note = match (files.as_slice(), named.built_in_words()) {
        ([file], None) => return Ok((*file).clone()),
        ([_, _, ..], None) => format!(
            "the list {} could be each of {}; name one in full",
            quoted(typed),
            listed(files)
        ),
        _ => format!(
            "no game has the list {}; games here have {}",
            quoted(typed),
            abridged(&played, 12)
        ),
    };
    notice(&format!("note: {note}"));
    Ok(named)
}

fn day(typed: &str) -> Result<Day, String> {
    Day::parse(typed, Day::today())
}

pub(super) fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("there is no such encoding; use a name such as utf-16le, windows-1250 or iso-8859-7")
}

fn game_parser() -> impl TypedValueParser<Value = &'static Game> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name)).try_map(|name| Game::named(&name))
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum ListFormat {
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum PageFormat {
    Table,
    Json,
}
