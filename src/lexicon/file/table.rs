//! Word files that are tables, with a `word` column and perhaps a clue beside it.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use csv::{Reader, ReaderBuilder, StringRecord};

use super::harvest::Harvest;

/// Titles and notes may stand above the header.
const ROWS_SEARCHED: usize = 10;
const BYTES_SEARCHED: usize = 1 << 16;

pub(super) struct Header {
    delimiter: u8,
    row: usize,
    cells: StringRecord,
    word: usize,
    clue: Option<usize>,
}

impl Header {
    pub fn find(text: &str, extension: &str) -> Option<Self> {
        let start = &text.as_bytes()[..text.len().min(BYTES_SEARCHED)];
        let is_spreadsheet = matches!(extension, "csv" | "tsv");
        let headers = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
            let rows = reader(start, delimiter).into_records().map_while(Result::ok);
            rows.take(ROWS_SEARCHED).enumerate().find_map(|(row, cells)| {
                let column = |name: &str| {
                    cells.iter().position(|cell| unquoted(cell).eq_ignore_ascii_case(name))
                };
                let word = column("word")?;
                let clue = column("clue").or_else(|| column("hint"));
                let is_header = clue.is_some() || (is_spreadsheet && row == 0);
                is_header.then_some(Self { delimiter, row, cells, word, clue })
            })
        });
        headers.min_by_key(|header| Reverse(header.cells.len()))
    }

    pub fn read_rows(&self, text: &str, harvest: &mut Harvest) -> Result<()> {
        let mut rows = reader(text.as_bytes(), self.delimiter);
        let mut cells = StringRecord::new();
        for _ in 0..=self.row {
            rows.read_record(&mut cells)?;
        }
        let mut start = rows.position().clone();
        while rows.read_record(&mut cells)? {
            let end = rows.position().clone();
            let raw =
                text.get(start.byte() as usize..end.byte() as usize).unwrap_or_default().trim();
            // An open quote would swallow every row below it.
            if raw.contains(['\n', '\r']) && raw.matches('"').count() % 2 == 1 {
                let row = raw.lines().next().unwrap_or_default();
                bail!("the row {} opens a quote and never closes it", crate::text::quoted(row));
            }
            let word = unquoted(cells.get(self.word).unwrap_or_default());
            let is_repeated_header = self.clue.is_some() && cells == self.cells;
            let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
            if raw.starts_with('#') || is_repeated_header || is_blank {
                // Not an entry.
            } else if word.is_empty() {
                harvest.note_wordless_row(raw);
            } else {
                harvest.add_with_clue(word, &self.clue_in(&cells));
            }
            start = end;
        }
        Ok(())
    }

    /// A clue in the last column may hold the delimiter without quotes, as people type it.
    fn clue_in(&self, cells: &StringRecord) -> String {
        let Some(column) = self.clue else {
            return String::new();
        };
        let length = if column + 1 == self.cells.len() { cells.len() } else { 1 };
        let parts = cells.iter().skip(column).take(length);
        let parts: Vec<_> = parts.filter(|part| !part.trim().is_empty()).collect();
        unquoted(&parts.join(&char::from(self.delimiter).to_string())).to_owned()
    }
}

fn reader(bytes: &[u8], delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(bytes)
}

/// CSV readers leave the quotes on a cell that has a space before them.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(cell, str::trim)
}
