//! Decides from the first rows of a table where its entries start, and what its columns hold.

use anyhow::{Context, Result, bail, ensure};

use super::columns::Columns;
use super::grid::{Row, Sample};
use super::headings::{self, Headings, ROWS_SEARCHED};
use super::table::{Kind, Table};
use super::titles::{Place, Usual, title_signs};
use super::{Choice, Column, Options, Shape};
use crate::text::quoted;

pub(super) struct Layout<'a> {
    /// The index of the first row below the titles and the header.
    pub start: usize,
    pub header: Option<Row<'a>>,
    pub plan: Plan,
    pub usual: Usual,
    /// Whether the file or the user says which column has the words.
    pub is_sure: bool,
    /// Another reading that is plausible too.
    pub doubt: Option<Choice>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plan {
    Words,
    Cards {
        word: usize,
        clue: Option<usize>,
    },
    /// `Animals: cat, dog, horse`
    CategoryRows,
    /// A column of words under each heading.
    CategoryColumns,
}

impl<'a> Layout<'a> {
    pub fn of(table: &'a Table, options: &Options) -> Result<Self> {
        let sample = table.grid.sample();
        let usual = Usual::of(&sample);
        let mut layout =
            Self { start: 0, header: None, plan: Plan::Words, usual, is_sure: true, doubt: None };
        if table.kind == Kind::Fields {
            layout.plan = Plan::Cards { word: 0, clue: Some(1) };
            return Ok(layout);
        }
        layout.header = known_header(table, &sample, options)?;
        let is_known = layout.header.is_some();
        match layout.header {
            Some(header) => layout.start = header.index + 1,
            None => layout.pass_titles(table, &sample, options),
        }
        let headings = layout.header.map(Headings::of).unwrap_or_default();
        let columns = Columns::new(sample.filter(|row| row.index >= layout.start));
        let (word, clue) = columns.of_word_and_clue(&headings, table.comma.is_some());
        let numbers = columns.of_numbers_beside(word).filter(|_| !is_known);
        let are_clues = options.shape == Some(Shape::Cards)
            || options.separator.is_some()
            || (table.kind == Kind::Pairs && !table.grid.is_long());
        let clue = clue.or(numbers.filter(|_| are_clues));
        let (word, clue) = layout.chosen_columns(word, clue, sample.width(), options)?;
        let cards = Plan::Cards { word, clue };
        let categories =
            if layout.header.is_none() { Plan::CategoryRows } else { Plan::CategoryColumns };
        let as_cards = clue.map(|clue| Choice::Columns(word, clue));

        layout.is_sure =
            options.names_cards() || options.shape.is_some() || (is_known && headings.is_of_words);
        (layout.plan, layout.doubt) = match options.shape {
            Some(Shape::Words) => (Plan::Words, None),
            Some(Shape::Categories) => (categories, None),
            _ if options.names_cards() || is_known || headings.clue.is_some() => (cards, None),
            _ if layout.header.is_some() && columns.is_grid_of_words() => (categories, as_cards),
            // A second column that is no clue gives each word's part of speech.
            _ if clue.is_none() && columns.width() > 1 => (cards, None),
            _ if clue.is_none() => (Plan::Words, numbers.map(|clue| Choice::Columns(word, clue))),
            _ if table.kind == Kind::Pairs && columns.has_lists_after_labels() => {
                (categories, as_cards)
            }
            _ if table.kind == Kind::Pairs || layout.header.is_some() => {
                (cards, columns.has_lists().then_some(Choice::Shape(Shape::Categories)))
            }
            _ if columns.holds_cards(word, clue, options.phrases && table.is_like_prose) => {
                (cards, columns.may_be_words().then_some(Choice::Shape(Shape::Words)))
            }
            _ => (Plan::Words, as_cards.filter(|_| columns.may_be_cards())),
        };
        Ok(layout)
    }

    /// Moves the start below the rows at the top that differ from the others. The last of them is
    /// a header if it has a cell for each column and does not read as a title.
    fn pass_titles(&mut self, table: &'a Table, sample: &Sample<'a>, options: &Options) {
        for &row in sample.rows.iter().take(ROWS_SEARCHED) {
            let others = sample.filter(|other| other.index > row.index);
            let is_apart = table.grid.is_blank(row.index + 1);
            if others.rows.is_empty() {
                return;
            }
            if !row.is_parted() {
                let keeps_lines = options.phrases && !others.mostly(Row::is_parted);
                if keeps_lines || !self.usual.is_title(row, Place { is_at_top: true, is_apart }) {
                    return;
                }
            } else if self.header.is_some() {
                return;
            } else if has_a_heading(row, &others) {
                self.header = Some(row);
            } else if self.usual.stands_out(row, &others.filter(Row::is_parted), is_apart) {
                let is_header = title_signs(row) == 0 && row.width() == others.width() && !is_apart;
                self.header = is_header.then_some(row);
            } else {
                return;
            }
            self.start = row.index + 1;
        }
    }

    /// The columns that the user named, else those that were found.
    fn chosen_columns(
        &self,
        found_word: usize,
        found_clue: Option<usize>,
        width: usize,
        options: &Options,
    ) -> Result<(usize, Option<usize>)> {
        let index = |column: &Column| match column {
            Column::Index(index) if *index < width => Ok(*index),
            Column::Index(index) => bail!("it has no column {}, only {width}", index + 1),
            Column::Heading(heading) => self
                .header
                .and_then(|row| headings::position(row, heading))
                .with_context(|| no_heading(heading)),
        };
        let word = options.column.as_ref().map(index).transpose()?;
        let clue = options.clue_column.as_ref().map(index).transpose()?;
        ensure!(word.is_none() || word != clue, "the words and the clues need a column each");
        // A column that the user takes for one side leaves the other side the other column.
        Ok(match (word, clue) {
            (Some(word), None) if Some(word) == found_clue => (word, Some(found_word)),
            (None, Some(clue)) if clue == found_word => {
                (found_clue.unwrap_or(usize::from(clue == 0)), Some(clue))
            }
            _ => (word.unwrap_or(found_word), clue.or(found_clue)),
        })
    }
}

/// The row with the heading that the user named, or else with headings that are known.
fn known_header<'a>(
    table: &'a Table,
    sample: &Sample<'a>,
    options: &Options,
) -> Result<Option<Row<'a>>> {
    for column in [&options.column, &options.clue_column].into_iter().flatten() {
        if let Column::Heading(heading) = column {
            let header = headings::find(&table.grid, |row| headings::position(row, heading));
            return header.map(|(row, _)| Some(row)).with_context(|| no_heading(heading));
        }
    }
    let first =
        sample.rows.iter().find(|row| row.is_parted()).or(sample.rows.first()).map(|row| row.index);
    let is_sheet = table.kind == Kind::Sheet;
    let is_header = |row: Row<'_>| {
        let found = Headings::of(row);
        let is_first = Some(row.index) == first;
        let is_above_rule = is_first && table.grid.get(row.index + 1).is_some_and(is_markdown_rule);
        // `front, back` may as well be a card, or two words of a list, unless it comes first.
        let is_placed = (is_first && (is_sheet || row.width() <= 3))
            || (is_sheet
                && row.first_text().starts_with(char::is_uppercase)
                && row.is_parted() == sample.mostly(Row::is_parted));
        let has_both = found.word.is_some() && found.clue.is_some() && sample.rows.len() > 1;
        let is_header = found.are_sure
            || is_above_rule
            || (is_placed && has_both)
            || (is_sheet && found.is_of_words && (is_first || (is_placed && row.index <= 3)));
        is_header.then_some(())
    };
    let header = headings::find(&table.grid, is_header).map(|(row, ())| row);
    let word_columns =
        header.iter().flat_map(|row| row.cells()).filter(|cell| headings::plain(cell) == "word");
    ensure!(word_columns.count() < 2, "it has several word columns; put all the words in one");
    Ok(header)
}

/// Whether one known heading is enough, as in `Tier;Bedeutung`, or each says what its column holds.
fn has_a_heading(row: Row<'_>, others: &Sample<'_>) -> bool {
    let is_short = row.texts().all(|cell| !cell.contains(' '));
    is_short
        && (Headings::of(row).needs_no_other || row.cells().all(headings::is_a_kind))
        && others.mostly(Row::is_parted)
        && row.width() <= 3
}

fn is_markdown_rule(row: Row<'_>) -> bool {
    row.width() > 1 && row.cells().all(|cell| cell.chars().all(|sign| "-:".contains(sign)))
}

fn no_heading(heading: &str) -> String {
    format!("none of its first {ROWS_SEARCHED} rows has the heading {}", quoted(heading))
}
