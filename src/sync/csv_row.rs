//! From a game's CSV rows, one for each seat, to its record.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use super::incoming::{Incoming, IncomingSeat, check_format};
use super::{COLUMNS, NO_SERIES, OVER_THE_LIMIT, RECORD_LIMIT, at_line, exact_player};
use crate::games::Outcome;
use crate::text::cell::as_number;
use crate::text::quoted;

/// The columns that all rows of a game repeat.
const OF_THE_GAME: [&str; 10] = [
    "game",
    "started_at",
    "finished_at",
    "list",
    "word",
    "moves",
    "rules",
    "list_digest",
    "match",
    "series",
];

/// A row's cells in the order of [`COLUMNS`].
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    line: u64,
    /// All cells, one after another.
    text: String,
    /// Where each cell ends in `text`.
    ends: [usize; COLUMNS.len()],
}

impl Row {
    pub fn new(line: u64, cells: impl Iterator<Item: AsRef<str>>) -> Self {
        let mut row = Self { line, text: String::with_capacity(256), ends: [0; COLUMNS.len()] };
        for (end, cell) in row.ends.iter_mut().zip(cells) {
            row.text.push_str(cell.as_ref());
            *end = row.text.len();
        }
        row
    }

    fn text(&self, column: &str) -> &str {
        let Some(index) = COLUMNS.iter().position(|name| *name == column) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }

    fn optional(&self, column: &str) -> Option<String> {
        Some(self.text(column)).filter(|cell| !cell.is_empty()).map(str::to_owned)
    }

    /// A whole number, which a spreadsheet may have written in another form.
    fn number<T: FromStr>(&self, column: &str) -> Result<Option<T>> {
        let cell = self.text(column);
        let reformatted = || as_number(cell)?.to_string().parse().ok();
        if cell.is_empty() {
            return Ok(None);
        }
        let number = cell.parse().ok().or_else(reformatted);
        number
            .map(Some)
            .with_context(|| format!("{column} {} is not a fitting whole number", quoted(cell)))
    }

    fn truth(&self, column: &str) -> Result<Option<bool>> {
        match self.text(column).to_lowercase().as_str() {
            "" => Ok(None),
            "true" | "1" => Ok(Some(true)),
            "false" | "0" => Ok(Some(false)),
            other => bail!("{column} {} is neither true nor false", quoted(other)),
        }
    }

    fn seat(&self) -> Result<IncomingSeat> {
        let result = self.text("result").to_ascii_lowercase();
        let outcome: Result<_, serde::de::value::Error> =
            Outcome::deserialize(result.as_str().into_deserializer());
        let name = exact_player::name(self.text("player"), self.text("exact_player"))?;
        Ok(IncomingSeat {
            name: (!name.is_empty()).then(|| name.to_owned()),
            result: (!result.is_empty()).then_some(outcome).transpose().context("result")?,
            place: self.number("place")?,
            incorrect: self.number("incorrect")?.context("incorrect is empty")?,
        })
    }

    /// The game, without its players.
    fn game(&self) -> Result<Incoming> {
        let format = self.number("format")?;
        check_format(format)?;
        let rules = self.optional("rules").map(|rules| serde_json::from_str(&rules));
        let in_match = self.optional("match").map(|round| serde_json::from_str(&round));
        let series = self.optional("series").filter(|cell| !cell.eq_ignore_ascii_case(NO_SERIES));
        let series = series.map(|step| serde_json::from_str(&step));
        Ok(Incoming {
            line: self.line,
            format,
            id: self.text("id").to_owned(),
            game: self.text("game").to_owned(),
            started_at: self.text("started_at").to_owned(),
            finished_at: self.optional("finished_at"),
            list: self.text("list").to_owned(),
            list_digest: self.optional("list_digest"),
            rules: rules.transpose().context("rules is not a JSON object")?,
            word: Some(as_typed(self.text("word"))),
            moves: as_typed(self.text("moves")),
            players: Vec::new(),
            seeded: self.truth("seeded")?,
            clued: self.truth("clued")?,
            in_match: in_match.transpose().context("match is not a round of a match")?,
            series: series.transpose().context("series is not a step of a series")?,
        })
    }
}

/// A spreadsheet takes the words `true` and `false` for booleans, and saves them in capitals.
fn as_typed(cell: &str) -> String {
    if matches!(cell, "TRUE" | "FALSE") { cell.to_lowercase() } else { cell.to_owned() }
}

/// Rows with one id.
#[derive(Default)]
pub(super) struct GameRows {
    pub rows: Vec<Row>,
    size: usize,
}

impl GameRows {
    /// A row that is already here is dropped, since two exports pasted together repeat rows.
    pub fn add(&mut self, row: Row) -> Result<()> {
        if self.rows.iter().all(|other| (other.ends, &other.text) != (row.ends, &row.text)) {
            self.size += row.text.len();
            ensure!(self.size <= RECORD_LIMIT, "{}: {OVER_THE_LIMIT}", at_line(row.line));
            self.rows.push(row);
        }
        Ok(())
    }

    /// Whether these are as many rows as the game says it has seats.
    pub fn is_complete(&self) -> bool {
        self.rows.first().and_then(|row| row.number("seats").ok()?) == Some(self.rows.len())
    }

    /// The game, if its rows agree and fill every seat once.
    pub fn assemble(self) -> Result<Incoming> {
        let mut rows = self.rows;
        rows.sort_by_key(|row| row.number::<usize>("seat").ok());
        let first = rows.first().context("a game has no rows")?;
        let mut game = first.game().with_context(|| at_line(first.line))?;
        for (index, row) in rows.iter().enumerate() {
            let seat = || {
                let differs = |column: &&&str| index > 0 && row.text(column) != first.text(column);
                if let Some(column) = OF_THE_GAME.iter().find(differs) {
                    bail!("{column} differs from line {}, which has the same id", first.line);
                }
                let seat: usize = row.number("seat")?.context("seat is empty")?;
                ensure!(seat > 0, "seats count from 1");
                ensure!(seat > index, "this game has a second row for seat {seat}");
                ensure!(seat == index + 1, "this game has no row for seat {}", index + 1);
                let seats = row.number("seats")?.unwrap_or(rows.len());
                ensure!(
                    seats == rows.len(),
                    "this game has {seats} seats, but rows for {}",
                    rows.len()
                );
                row.seat()
            };
            game.players.push(seat().with_context(|| at_line(row.line))?);
        }
        Ok(game)
    }
}
