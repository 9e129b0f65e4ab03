//! Text as rows of cells.

use anyhow::{Result, ensure};
use csv::StringRecord;

use crate::text::quoted;
use crate::text::sheet::{LimitedReader, reader};

const LONGEST_ROW: usize = 16 << 20;
const TOO_LONG: &str = "a row is longer than the limit of 16 MiB";
/// No list has its words or clues further to the right.
pub(super) const MOST_CELLS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// Parts any number of cells, which may be in quotes.
    Delimiter(u8),
    /// Parts a line in two, where it first stands.
    Sign(&'static str),
    /// The same for any dash with a space on each side, since editors change some into others.
    Dash,
}

impl Separator {
    pub const TAB: Self = Self::Delimiter(b'\t');
    pub const COMMA: Self = Self::Delimiter(b',');
    pub const SEMICOLON: Self = Self::Delimiter(b';');
    pub const BAR: Self = Self::Delimiter(b'|');
    pub const SPACE: Self = Self::Sign(" ");
    /// Those that may part a word from its clue.
    pub const ALL: [Self; 8] = [
        Self::TAB,
        Self::COMMA,
        Self::SEMICOLON,
        Self::BAR,
        Self::Sign(":"),
        Self::Sign("："),
        Self::Sign("="),
        Self::Dash,
    ];

    pub fn split_once(self, line: &str) -> Option<(&str, &str)> {
        match self {
            Self::Delimiter(delimiter) => line.split_once(char::from(delimiter)),
            Self::Sign(character) => line.split_once(character),
            Self::Dash => {
                let mut splits = line
                    .match_indices(['-', '–', '—'])
                    .map(|(at, dash)| (&line[..at], &line[at + dash.len()..]));
                splits.find(|(before, after)| {
                    before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace)
                })
            }
        }
    }
}

pub(super) struct Row<'a> {
    /// The row as it is written.
    pub text: &'a str,
    pub cells: StringRecord,
}

impl Row<'_> {
    /// CSV readers leave the quotes on a cell that has a space before them.
    pub fn cell(&self, column: usize) -> &str {
        unquoted(self.cells.get(column).unwrap_or_default())
    }

    /// Whether this is more than a comment, a blank or a rule under a heading.
    pub fn has_content(&self) -> bool {
        !self.text.starts_with('#') && self.text.contains(char::is_alphanumeric)
    }

    pub fn column_headed(&self, heading: &str) -> Option<usize> {
        let is_heading =
            |&column: &usize| self.cell(column).trim_matches([':', '*']).to_lowercase() == heading;
        (0..self.cells.len().min(MOST_CELLS)).find(is_heading)
    }

    /// An open quote would swallow the rows below it, up to the next quote or the end.
    pub fn check_quotes(&self) -> Result<()> {
        let is_quoted =
            |cell: &str| self.text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let mut broken = self
            .cells
            .iter()
            .take(MOST_CELLS)
            .filter(|cell| cell.trim_end().contains(['\n', '\r']));
        ensure!(
            broken.all(is_quoted),
            "the row {} opens a quote and never closes it",
            quoted(self.text.lines().next().unwrap_or_default())
        );
        Ok(())
    }
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(cell, str::trim)
}

/// Every row that is not an empty line.
pub(super) fn of(
    text: &str,
    separator: Separator,
) -> Box<dyn Iterator<Item = Result<Row<'_>>> + '_> {
    match separator {
        Separator::Sign(_) | Separator::Dash => {
            let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
            Box::new(lines.map(move |text| {
                ensure!(text.len() <= LONGEST_ROW, TOO_LONG);
                let cells =
                    separator.split_once(text).map_or(vec![text], |(word, clue)| vec![word, clue]);
                Ok(Row { text, cells: cells.into() })
            }))
        }
        Separator::Delimiter(delimiter) => {
            let mut rows = reader(LimitedReader::new(text.as_bytes(), TOO_LONG), delimiter);
            Box::new(std::iter::from_fn(move || {
                rows.get_mut().left = LONGEST_ROW;
                let (start, mut cells) =
                    (rows.position().byte() as usize, StringRecord::with_capacity(64, 4));
                let has_row = rows.read_record(&mut cells).map_err(Into::into);
                let text =
                    text.get(start..rows.position().byte() as usize).unwrap_or_default().trim();
                has_row.map(|has_row| has_row.then_some(Row { text, cells })).transpose()
            }))
        }
    }
}
