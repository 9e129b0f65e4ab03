//! What the cells of a table show about its columns.

use std::collections::HashSet;

use super::forms::{is_label, without_mark};
use super::grid::{Row, Sample, count_words, is_capitalised};
use super::headings::Headings;
use crate::words::masked;

/// The first rows that hold entries, without those of one cell if most have several.
pub(super) struct Columns<'a> {
    rows: Sample<'a>,
}

impl<'a> Columns<'a> {
    pub fn new(rows: Sample<'a>) -> Self {
        let parted = rows.filter(Row::is_parted);
        Self { rows: if 3 * parted.rows.len() >= rows.rows.len() { parted } else { rows } }
    }

    /// The columns in which most rows have text. Those of numbers, and sparse ones, are passed over.
    fn full(&self) -> Vec<usize> {
        let is_full = |&column: &usize| self.rows.mostly(|row| count_words(row.cell(column)) > 0);
        (0..self.rows.width()).filter(is_full).collect()
    }

    pub fn width(&self) -> usize {
        self.full().len()
    }

    fn has_phrases(&self, column: usize) -> bool {
        self.rows.mostly(|row| count_words(row.cell(column)) > 1)
    }

    fn is_ragged(&self) -> bool {
        self.rows.rows.iter().any(|row| row.width() != self.rows.width())
    }

    /// Whether a column has the same few cells again and again, as one of topics does.
    fn repeats(&self, column: usize) -> bool {
        let cells = self.rows.rows.iter().map(|row| row.cell(column));
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        cells.len() >= 4 && 2 * HashSet::<_>::from_iter(&cells).len() <= cells.len()
    }

    /// The headings decide. Without them, the words come first, and the clues are the column that
    /// reads most like meanings. With `has_commas`, a clue may run over several cells.
    pub fn of_word_and_clue(
        &self,
        headings: &Headings,
        has_commas: bool,
    ) -> (usize, Option<usize>) {
        let full = self.full();
        let headed = headings.word.filter(|word| {
            full.contains(word) || full.iter().all(|&other| Some(other) == headings.clue)
        });
        let unheaded = full.iter().copied().filter(|&column| Some(column) != headings.clue);
        let word = headed.or(unheaded.min_by_key(|&column| self.repeats(column))).unwrap_or(0);

        let is_label = |column| self.rows.mostly(|row| is_label(row.cell(column)));
        let is_example = |column| {
            self.rows.mostly(|row| {
                let cell = row.cell(column);
                count_words(cell) > 2
                    && cell.len() < 1000
                    && masked(cell, &row.cell(word).to_lowercase()) != cell
            })
        };
        let runs_on = has_commas && self.is_ragged();
        let others = full.iter().copied().filter(|&column| column != word && !is_label(column));
        let clue = headings.clue.or(others.min_by_key(|&column| {
            (
                column < word,
                is_example(column),
                self.repeats(column),
                !runs_on && !self.has_phrases(column),
            )
        }));

        let asks = |column| self.rows.mostly(|row| row.cell(column).ends_with('?'));
        match clue {
            Some(answer) if asks(word) && !asks(answer) => (answer, Some(word)),
            _ => (word, clue),
        }
    }

    /// The other of two columns, if it has numbers. They may be counts, or clues as in `eins = 1`.
    pub fn of_numbers_beside(&self, word: usize) -> Option<usize> {
        let other = usize::from(word == 0);
        let has_number = |row: Row<'_>| row.cell(other).contains(char::is_numeric);
        (self.rows.width() == 2 && self.width() == 1 && self.rows.mostly(has_number))
            .then_some(other)
    }

    /// Two columns are cards if a cell has several words. More columns may be a grid of words, so
    /// there most clues must have several. With `has_sayings`, a comma may be part of a saying.
    pub fn holds_cards(&self, word: usize, clue: Option<usize>, has_sayings: bool) -> bool {
        let Some(clue) = clue else { return false };
        // A plain list would lose a word of one character, such as 猫.
        let is_one_character = |cell: &str| !cell.is_ascii() && cell.chars().count() == 1;
        if !self.is_ragged() && self.rows.mostly(|row| is_one_character(row.cell(word))) {
            return true;
        }
        if self.rows.mostly(|row| without_mark(row.cell(clue)).is_some()) {
            return false;
        }
        if has_sayings {
            return self.has_phrases(clue) && !self.has_phrases(word);
        }
        if self.width() > 2 {
            let has_phrase =
                |row: Row<'_>| row.cells().skip(clue).any(|cell| count_words(cell) > 1);
            let has_example = self.full().into_iter().any(|column| self.has_phrases(column));
            let has_phrases =
                if self.is_ragged() { self.rows.mostly(has_phrase) } else { has_example };
            return has_phrases && self.rows.rows.len() > 1;
        }
        let is_no_plain_word = |cell: &str| count_words(cell) > 1 || is_one_character(cell);
        self.rows.count(|row| is_no_plain_word(row.cell(word)) || is_no_plain_word(row.cell(clue)))
            > 0
    }

    /// Whether nearly every cell is one word, so that the few phrases may be entries too.
    pub fn may_be_words(&self) -> bool {
        let phrases = self.rows.count(|row| row.texts().any(|cell| count_words(cell) > 1));
        4 * phrases <= self.rows.rows.len()
    }

    pub fn may_be_cards(&self) -> bool {
        self.rows.rows.len() > 1 && !self.is_ragged()
    }

    /// Whether there are three columns or more, all of single words for the most part.
    pub fn is_grid_of_words(&self) -> bool {
        let has_text =
            |&column: &usize| self.rows.count(|row| count_words(row.cell(column)) > 0) > 0;
        let columns: Vec<_> = (0..self.rows.width()).filter(has_text).collect();
        let is_of_words = |&column: &usize| !self.repeats(column) && !self.has_phrases(column);
        columns.len() > 2 && columns.iter().all(is_of_words)
    }

    /// Whether most rows end in a list of short items.
    pub fn has_lists(&self) -> bool {
        self.rows.mostly(|row| {
            let mut items = row.cell(1).split([',', ';']);
            items.clone().count() > 1
                && items.all(|item| {
                    (1..=2).contains(&count_words(item)) && !item.trim().starts_with("to ")
                })
        })
    }

    /// `Animals: cat, dog, horse`. A word with its synonyms has no capital, and fewer of them.
    pub fn has_lists_after_labels(&self) -> bool {
        let is_long = |row: Row<'_>| row.cell(1).split([',', ';']).count() > 2;
        self.has_lists()
            && self.rows.mostly(is_long)
            && self.rows.all(|row| is_capitalised(row.cell(0)))
    }
}
