//! Word files that are tables, with a `word` column and perhaps a clue beside it.

use std::cmp::Reverse;

use anyhow::{Result, ensure};
use csv::StringRecord;

use super::collector::Collector;
use crate::text::quoted;
use crate::text::sheet::{ROWS_SEARCHED, reader};

const BYTES_SEARCHED: usize = 1 << 16;
/// Any file may use the first heading for words, and the first two for clues. The others count
/// only in a .csv or .tsv file, since elsewhere they are more likely words.
const WORD_HEADINGS: [&str; 6] = ["word", "words", "term", "terms", "spelling word", "vocabulary"];
const CLUE_HEADINGS: [&str; 7] =
    ["clue", "hint", "clues", "hints", "definition", "definitions", "meaning"];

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
        let (word_headings, clue_headings) = match is_spreadsheet {
            true => (&WORD_HEADINGS[..], &CLUE_HEADINGS[..]),
            false => (&WORD_HEADINGS[..1], &CLUE_HEADINGS[..2]),
        };
        let headers = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
            let rows = reader(start, delimiter).into_records().map_while(Result::ok);
            rows.take(ROWS_SEARCHED).enumerate().find_map(|(row, cells)| {
                let column = |name: &&str| cells.iter().position(|cell| is_heading(cell, name));
                let word = word_headings.iter().find_map(column)?;
                let clue = clue_headings.iter().find_map(column);
                // Alone, a heading such as `term` could be the list's first word.
                let heads_a_sheet = is_spreadsheet
                    && row == 0
                    && WORD_HEADINGS[..2].iter().any(|name| column(name).is_some());
                (clue.is_some() || heads_a_sheet).then_some(Self {
                    delimiter,
                    row,
                    cells,
                    word,
                    clue,
                })
            })
        });
        headers.min_by_key(|header| Reverse(header.cells.len()))
    }

    pub fn read_rows(&self, text: &str, collector: &mut Collector) -> Result<()> {
        let word_columns = self.cells.iter().filter(|cell| is_heading(cell, WORD_HEADINGS[0]));
        ensure!(word_columns.count() < 2, "it has several word columns; put all the words in one");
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
            // An open quote would swallow the rows below it, up to the next quote or the end.
            let is_quoted =
                |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            ensure!(
                cells.iter().filter(|cell| cell.trim_end().contains(['\n', '\r'])).all(is_quoted),
                "the row {} opens a quote and never closes it",
                quoted(raw.lines().next().unwrap_or_default())
            );
            let word = unquoted(cells.get(self.word).unwrap_or_default());
            let is_repeated_header = self.clue.is_some() && cells == self.cells;
            let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
            if raw.starts_with('#') || is_repeated_header || is_blank {
                // Not an entry.
            } else if word.is_empty() {
                collector.note_wordless_row(raw);
            } else {
                collector.add_with_clue(word, &self.clue_in(&cells));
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

fn is_heading(cell: &str, name: &str) -> bool {
    unquoted(cell).trim_end_matches(':').eq_ignore_ascii_case(name)
}

/// CSV readers leave the quotes on a cell that has a space before them.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(cell, str::trim)
}
