//! From a game's CSV rows, one for each seat, to its record.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::incoming::{Incoming, IncomingSeat, check_format};
use super::{COLUMNS, at_line};
use crate::record::Outcome;
use crate::text::quoted;

/// Ends each cell of a spooled row. It is no part of any UTF-8 text.
pub(super) const CELL_END: u8 = 0xff;

pub(super) struct Row<'a> {
    pub line: u64,
    cells: [&'a str; COLUMNS.len()],
}

impl<'a> Row<'a> {
    pub fn from_spooled(spooled: &'a [u8]) -> Result<Self> {
        let (line, cells) =
            spooled.split_first_chunk().context("a temporary file was cut short")?;
        let mut cells = cells
            .split(|&byte| byte == CELL_END)
            .map(|cell| str::from_utf8(cell).unwrap_or_default());
        Ok(Self {
            line: u64::from_le_bytes(*line),
            cells: COLUMNS.map(|_| cells.next().unwrap_or_default()),
        })
    }

    fn text(&self, column: &str) -> &'a str {
        COLUMNS
            .iter()
            .zip(self.cells)
            .find(|(name, _)| **name == column)
            .map_or("", |(_, cell)| cell)
    }

    fn optional(&self, column: &str) -> Option<String> {
        Some(self.text(column)).filter(|cell| !cell.is_empty()).map(str::to_owned)
    }

    /// A whole number, which a spreadsheet may have given decimals.
    fn number<T: std::str::FromStr>(&self, column: &str) -> Result<Option<T>> {
        let cell = self.text(column);
        let whole = match cell.split_once(['.', ',']) {
            Some((whole, decimals))
                if decimals.len() < 3 && decimals.bytes().all(|b| b == b'0') =>
            {
                whole
            }
            _ => cell,
        };
        let number = (!cell.is_empty()).then(|| whole.parse()).transpose();
        number.map_err(|_| anyhow!("{column} {} is not a fitting whole number", quoted(cell)))
    }

    fn seat(&self) -> Result<IncomingSeat> {
        let result = self.text("result").to_lowercase();
        let outcome: Result<_, serde::de::value::Error> =
            Outcome::deserialize(result.as_str().into_deserializer());
        Ok(IncomingSeat {
            name: self.optional("player"),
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
        Ok(Incoming {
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
        })
    }
}

/// Spreadsheets take the words `true` and `false` for their own, and save them in capitals.
fn as_typed(cell: &str) -> String {
    if matches!(cell, "TRUE" | "FALSE") { cell.to_lowercase() } else { cell.to_owned() }
}

/// One game from its rows, which must agree and fill every seat once.
pub(super) fn assemble(rows: &mut [Row<'_>]) -> Result<Incoming> {
    const OF_THE_GAME: [&str; 8] =
        ["game", "started_at", "finished_at", "list", "word", "moves", "rules", "list_digest"];
    rows.sort_by_key(|row| row.number::<usize>("seat").ok());
    let first = rows.first().context("a game has no rows")?;
    let mut game = first.game().with_context(|| at_line(first.line))?;
    for (index, row) in rows.iter().enumerate() {
        let seat = || {
            if let Some(column) =
                OF_THE_GAME.iter().find(|column| row.text(column) != first.text(column))
            {
                bail!("{column} differs from line {}, which has the same id", first.line);
            }
            let seat: usize = row.number("seat")?.context("seat is empty")?;
            ensure!(seat > index, "this game has a second row for seat {seat}, or a seat 0");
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
