//! Rows of cells: what every format is read into.

use std::ops::Range;

/// How a row was set out in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// A line or a paragraph, as it was typed. It is one cell, in which a sign may part a word from its clue.
    Line,
    /// The same, which had a number or a bullet.
    ListItem,
    /// The same, with spaces before it.
    Indented,
    /// A line in a heading's or a title's style, or a comment.
    Heading,
    /// A row of a table, whose cells are known. A cell has a line end between its paragraphs.
    Cells,
}

/// No table has its words or clues further to the right. A line of words between commas may be longer.
pub(super) const MOST_CELLS: usize = 256;

/// How many rows are looked at to tell how a file is set out.
const ROWS_SAMPLED: usize = 1000;

/// All the cells share one text, since a `String` for each would take several times the memory.
#[derive(Default)]
pub(super) struct Grid {
    text: String,
    /// Where each cell ends in `text`. The limits on a file keep these far below `u32::MAX`.
    cell_ends: Vec<u32>,
    /// Where each row ends in `cell_ends`.
    rows: Vec<(u32, Style)>,
}

impl Grid {
    /// Adds a row. Cells are trimmed, and the empty ones at its end are left off. So a blank row has none.
    pub fn push(&mut self, style: Style, cells: impl IntoIterator<Item: AsRef<str>>) {
        let mut end = self.cell_ends.len();
        for cell in cells {
            let cell = cell.as_ref().trim();
            self.text.push_str(cell);
            self.cell_ends.push(self.text.len() as u32);
            if !cell.is_empty() {
                end = self.cell_ends.len();
            }
        }
        self.cell_ends.truncate(end);
        self.rows.push((end as u32, style));
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    pub fn get(&self, index: usize) -> Option<Row<'_>> {
        (index < self.rows.len()).then(|| self.row(index))
    }

    fn row(&self, index: usize) -> Row<'_> {
        let first_cell = index.checked_sub(1).map_or(0, |above| self.rows[above].0 as usize);
        let start = first_cell.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
        let (end, style) = self.rows[index];
        let ends = &self.cell_ends[first_cell..end as usize];
        Row { index, style, text: &self.text, start, ends }
    }

    pub fn is_blank(&self, index: usize) -> bool {
        self.get(index).is_some_and(|row| row.width() == 0)
    }

    /// Whether it is a dictionary rather than a list that someone typed.
    pub fn is_long(&self) -> bool {
        self.cell_ends.len() > ROWS_SAMPLED && self.rows.len() > ROWS_SAMPLED
    }

    pub fn sample(&self) -> Sample<'_> {
        let rows: Vec<_> = self.rows().filter(|row| row.has_content()).take(ROWS_SAMPLED).collect();
        let gaps = rows.iter().skip(1).filter(|row| self.is_blank(row.index - 1)).count();
        Sample { rows, gaps }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub index: usize,
    pub style: Style,
    text: &'a str,
    start: u32,
    ends: &'a [u32],
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.ends.len()
    }

    /// The columns that may be a table's.
    pub fn columns(self) -> Range<usize> {
        0..self.width().min(MOST_CELLS)
    }

    /// Empty beyond the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(self.start, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// The cells that have a letter.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| cell.contains(char::is_alphabetic))
    }

    pub fn first_text(self) -> &'a str {
        self.texts().next().unwrap_or_default()
    }

    /// Whether this is more than a blank, a heading or a rule under one.
    pub fn has_content(self) -> bool {
        self.style != Style::Heading
            && self.cells().any(|cell| cell.contains(char::is_alphanumeric))
    }

    /// Whether it has something in two cells or more.
    pub fn is_parted(self) -> bool {
        self.width() > 1
            && self.cells().filter(|cell| cell.contains(char::is_alphanumeric)).nth(1).is_some()
    }

    /// Whether it is one cell that is written as a sentence.
    pub fn is_sentence(self) -> bool {
        let text = self.cell(0);
        self.width() == 1 && is_capitalised(text) && text.ends_with(['.', '!', '?'])
    }

    /// The cells that are not empty, as one text.
    pub fn joined(self, between: &str) -> String {
        self.cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(between)
    }
}

/// The first rows that have content.
pub(super) struct Sample<'a> {
    pub rows: Vec<Row<'a>>,
    /// How many of them follow a blank row.
    pub gaps: usize,
}

impl<'a> Sample<'a> {
    pub fn filter(&self, keeps: impl Fn(Row<'a>) -> bool) -> Self {
        Self {
            rows: self.rows.iter().copied().filter(|&row| keeps(row)).collect(),
            gaps: self.gaps,
        }
    }

    pub fn count(&self, holds: impl Fn(Row<'a>) -> bool) -> usize {
        self.rows.iter().filter(|&&row| holds(row)).count()
    }

    pub fn mostly(&self, holds: impl Fn(Row<'a>) -> bool) -> bool {
        2 * self.count(holds) > self.rows.len()
    }

    pub fn all(&self, holds: impl Fn(Row<'a>) -> bool) -> bool {
        self.rows.iter().all(|&row| holds(row))
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.columns().end).max().unwrap_or_default()
    }
}

/// Up to ten.
pub(super) fn count_words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).take(10).count()
}

pub(super) fn is_capitalised(text: &str) -> bool {
    text.trim_start_matches(['*', '_']).starts_with(char::is_uppercase)
}
