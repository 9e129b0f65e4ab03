//! The rule that says whether rows are cards, and which columns hold their words and clues.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};

use super::collector::Collector;
use super::headings::Headings;
use super::lines::Lines;
use super::notice::Remark;
use super::plain::without_comment;
use super::rows::{Row, Separator};
use super::sample::{Form, MOST_TITLES, Sample, separators};
use super::{Column, Options, anki};
use crate::text::quoted;
use crate::text::sheet::ROWS_SEARCHED;

pub(super) struct Layout<'a> {
    pub separator: Separator<'a>,
    /// How many rows stand above the entries.
    pub rows_above: usize,
    pub header: Option<csv::StringRecord>,
    pub word: usize,
    pub clue: Option<usize>,
    /// The clue is last, and may hold the separator without quotes, as people type it.
    pub clue_runs_on: bool,
    /// The words start in lower case, so a capital on a line with no clue shows a heading.
    pub is_in_lower_case: bool,
}

impl<'a> Layout<'a> {
    /// The layout of a file that states it, by Anki's settings or by a header.
    pub fn declared(
        text: &'a str,
        form: Form,
        options: &'a Options,
        collector: &mut Collector,
    ) -> Result<Option<Self>> {
        let named = named_heading(options);
        if let (Some((separator, word, clue)), None) = (anki::settings(text), named) {
            collector.read_as = Some("as Anki notes".to_owned());
            let sample = Sample::new(text, separator);
            let layout = Self { word, clue: Some(clue), ..Table::new(&sample, 0, None).layout() };
            return layout.with_chosen(&sample, options, collector).map(Some);
        }
        let mut separators = separators(text, form, options);
        if options.separator.is_none() {
            // A table of one column has a header too.
            separators.push(Separator::TAB);
        }
        let samples = separators.into_iter().map(|separator| Sample::new(text, separator));
        let headed = samples.filter_map(|sample| Some((header_in(&sample, form, named)?, sample)));
        let widest = headed.min_by_key(|(index, sample)| Reverse(sample.rows[*index].width()));
        let Some((index, sample)) = widest else {
            return named.map_or(Ok(None), |heading| bail!(no_heading(heading)));
        };
        let header = &sample.rows[index];
        let word_columns = (0..header.width()).filter(|&column| header.heading(column) == "word");
        ensure!(
            named.is_some() || word_columns.count() < 2,
            "it has several word columns; put all the words in one"
        );
        let headings = Headings::of(header);
        if !headings.are_sure
            && (form == Form::Text
                || headings.word.is_none_or(|word| !header.heading(word).starts_with("word")))
        {
            collector.read_as = Some(CARDS.to_owned());
        }
        for row in sample.rows[..=index].iter().filter(|row| row.has_content()) {
            collector.note(Remark::Header, row.text);
        }
        Table::new(&sample, index + 1, Some(header))
            .layout()
            .with_chosen(&sample, options, collector)
            .map(Some)
    }

    /// The layout of a file with no header that is known. `None` for a plain list.
    pub fn by_rule(
        lines: &'a Lines<'_>,
        form: Form,
        options: &'a Options,
        collector: &mut Collector,
    ) -> Result<Option<Self>> {
        let is_told = options.separator.is_some()
            || options.column.is_some()
            || options.clue_column.is_some();
        let mut separators = separators(&lines.text, form, options);
        if is_told && options.separator.is_none() && form != Form::Cells {
            separators.push(Separator::SPACE);
        }
        let mut samples =
            separators.into_iter().map(|separator| Sample::new(&lines.text, separator));
        let sample = match (&options.separator, is_told) {
            (Some(named), _) => samples
                .find(|sample| sample.rows.iter().any(Row::is_parted))
                .with_context(|| {
                    format!(
                        "none of its lines has the separator {} between a word and a clue",
                        quoted(named)
                    )
                })?,
            (None, true) => samples
                .find(Sample::is_table)
                .unwrap_or_else(|| Sample::new(&lines.text, Separator::TAB)),
            (None, false) => match samples.find(Sample::is_table) {
                Some(sample) => sample,
                None => return Ok(None),
            },
        };
        let titles = sample.titles();
        let mut table = Table::new(&sample, titles, None);
        let has_header = table.starts_with_unknown_header();
        if has_header {
            table = Table::new(&sample, titles + 1, sample.rows.get(titles));
        }
        let layout = table.layout();
        let has_header_for_clues =
            table.header.is_some_and(|header| Headings::of(header).clue.is_some());
        if !(is_told
            || lines.are_cards
            || has_header_for_clues
            || table.holds_cards(&layout, options))
        {
            if let (Some(clue), [first, _, ..]) =
                (table.next_text_column(layout.word), &sample.rows[titles..])
            {
                collector.doubt(first.text, layout.word, clue);
            }
            return Ok(None);
        }
        collector.read_as = Some(CARDS.to_owned());
        for row in sample.rows[..layout.rows_above].iter().filter(|row| row.has_content()) {
            collector.note(Remark::Title, row.text);
        }
        layout.with_chosen(&sample, options, collector).map(Some)
    }

    /// With the columns that the user named, if any.
    fn with_chosen(
        mut self,
        sample: &Sample<'_>,
        options: &Options,
        collector: &mut Collector,
    ) -> Result<Self> {
        let width = sample.rows.iter().map(Row::width).max().unwrap_or_default();
        let header = self.rows_above.checked_sub(1).and_then(|index| sample.rows.get(index));
        let index = |column: &Column| match column {
            Column::Index(index) if *index < width => Ok(*index),
            Column::Index(index) => bail!("it has no column {}, only {width}", index + 1),
            Column::Heading(heading) => header
                .and_then(|row| row.column_headed(heading))
                .with_context(|| no_heading(heading)),
        };
        let word = options.column.as_ref().map(index).transpose()?;
        let clue = options.clue_column.as_ref().map(index).transpose()?;
        ensure!(word.is_none() || word != clue, "the words and the clues need a column each");
        if word.is_some() || clue.is_some() || options.separator.is_some() {
            collector.read_as = None;
        }
        // A column that the user takes for one side leaves the other side the other column.
        let (found_word, found_clue) = (self.word, self.clue);
        if word.is_some() && word == found_clue || clue == Some(found_word) {
            self.word = found_clue.unwrap_or(usize::from(found_word == 0));
            self.clue = Some(found_word);
        }
        (self.word, self.clue) = (word.unwrap_or(self.word), clue.or(self.clue));
        self.clue_runs_on &= self.clue == found_clue;
        Ok(self)
    }
}

const CARDS: &str = "a word and its clue from each line";

fn named_heading(options: &Options) -> Option<&str> {
    [&options.column, &options.clue_column].into_iter().flatten().find_map(|column| match column {
        Column::Heading(heading) => Some(heading.as_str()),
        Column::Index(_) => None,
    })
}

fn no_heading(heading: &str) -> String {
    format!("none of its first {ROWS_SEARCHED} rows has the heading {}", quoted(heading))
}

/// Which of the first rows has the heading that the user named, or else is plainly a header.
fn header_in(sample: &Sample<'_>, form: Form, named: Option<&str>) -> Option<usize> {
    let rows = &sample.rows[..sample.rows.len().min(ROWS_SEARCHED)];
    if let Some(heading) = named {
        return rows.iter().position(|row| row.column_headed(heading).is_some());
    }
    let first_parted = rows.iter().position(Row::is_parted);
    let is_header = |(index, row): (usize, &Row<'_>)| {
        let Headings { word, clue, are_sure } = Headings::of(row);
        let below = sample.rows.get(index + 1);
        let is_ruled = row.is_parted()
            && below.is_some_and(|below| {
                below.text.contains("--") && !below.has_content() && below.width() > 1
            });
        // `front, back` may as well be a card, or two words of a list, unless it comes first.
        let is_placed = (Some(index) == first_parted && row.width() <= 3)
            || (form != Form::Text
                && (Some(index) == first_parted
                    || row.cell(word.unwrap_or(0)).starts_with(char::is_uppercase)));
        let heads_a_sheet = form != Form::Text
            && (index == 0
                || (form == Form::Cells && index <= MOST_TITLES && row.text.starts_with('W')))
            && word.is_some_and(|word| ["word", "words"].contains(&&*row.heading(word)));
        are_sure
            || is_ruled
            || heads_a_sheet
            || (word.is_some() && clue.is_some() && is_placed && below.is_some())
    };
    rows.iter().enumerate().position(is_header)
}

/// The rows of a sample that hold entries.
struct Table<'a, 's> {
    separator: Separator<'a>,
    rows_above: usize,
    header: Option<&'s Row<'a>>,
    rows: Vec<&'s Row<'a>>,
    width: usize,
}

impl<'a, 's> Table<'a, 's> {
    fn new(sample: &'s Sample<'a>, rows_above: usize, header: Option<&'s Row<'a>>) -> Self {
        let rows: Vec<_> =
            sample.rows.iter().skip(rows_above).filter(|row| row.has_content()).collect();
        let width = rows.iter().map(|row| row.width()).max().unwrap_or_default();
        Self { separator: sample.separator, rows_above, header, rows, width }
    }

    fn mostly(&self, holds: impl Fn(&Row<'_>) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| holds(row)).count() > self.rows.len()
    }

    fn has_phrases(&self, column: usize) -> bool {
        self.mostly(|row| words_in(row.cell(column)) > 1)
    }

    /// Columns of numbers, and empty ones, are passed over.
    fn text_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&column| self.mostly(|row| words_in(row.cell(column)) > 0))
    }

    fn next_text_column(&self, word: usize) -> Option<usize> {
        self.text_columns().find(|&column| column > word)
    }

    /// Rows of unequal width have the separator inside their clues.
    fn is_ragged(&self) -> bool {
        self.separator != Separator::TAB
            && self.rows.iter().any(|row| (2..self.width).contains(&row.width()))
    }

    /// The headings decide. Without them, the words come first, and the clues are the first later
    /// column of phrases, or else the next column.
    fn layout(&self) -> Layout<'a> {
        let headings = self.header.map(Headings::of).unwrap_or_default();
        let first = || self.text_columns().find(|&column| Some(column) != headings.clue);
        let mut word = headings.word.or_else(first).unwrap_or(0);
        let is_ragged = self.header.is_none() && self.is_ragged();
        let of_phrases =
            || (word + 1..self.width).find(|&column| !is_ragged && self.has_phrases(column));
        let mut clue = headings.clue.or_else(of_phrases).or_else(|| self.next_text_column(word));
        let asks = |column| self.mostly(|row| row.cell(column).ends_with('?'));
        if let Some(answer) = clue.filter(|&clue| asks(word) && !asks(clue)) {
            (word, clue) = (answer, Some(word));
        }
        let is_last = self.header.map_or(is_ragged && clue > Some(word), |header| {
            clue.is_some_and(|clue| clue + 1 == header.width())
        });
        Layout {
            separator: self.separator,
            rows_above: self.rows_above,
            header: self.header.map(|header| header.cells.clone()),
            word,
            clue,
            clue_runs_on: is_last,
            is_in_lower_case: !self
                .rows
                .iter()
                .any(|row| row.is_parted() && is_capitalised(row, word)),
        }
    }

    /// Two columns are cards if a cell has several words, or if no plain list would be parted so.
    /// More columns may be a grid of words, so there most clues must have several.
    fn holds_cards(&self, layout: &Layout<'_>, options: &Options) -> bool {
        let Some(clue) = layout.clue else { return false };
        let (word, first) = (layout.word, self.rows[0]);
        // A plain list would lose a word of one character, such as 猫.
        let is_one_character = |cell: &str| !cell.is_ascii() && cell.chars().count() == 1;
        if !self.separator.also_parts_words()
            || (!self.is_ragged() && self.mostly(|row| is_one_character(row.cell(word))))
        {
            return true;
        }
        // In a list of sayings, a comma with a space after it is part of the saying.
        if options.phrases && self.separator == Separator::COMMA && first.text.contains(", ") {
            return self.has_phrases(clue) && !self.has_phrases(word);
        }
        if self.text_columns().count() > 2 {
            let has_phrase =
                |row: &Row<'_>| (clue..self.width).any(|column| words_in(row.cell(column)) > 1);
            return self.rows.len() > 1
                && if self.is_ragged() {
                    self.mostly(has_phrase)
                } else {
                    self.has_phrases(clue) || self.has_phrases(word)
                };
        }
        let is_no_plain_word = |cell: &str| words_in(cell) > 1 || is_one_character(cell);
        self.rows.iter().any(|row| {
            row.is_parted()
                && (is_no_plain_word(row.cell(word)) || is_no_plain_word(row.cell(clue)))
        })
    }

    /// Whether the first row has one known heading, or has capitals that no other row has.
    fn starts_with_unknown_header(&self) -> bool {
        let ([first, others @ ..], Layout { word, clue: Some(clue), .. }) =
            (&self.rows[..], self.layout())
        else {
            return false;
        };
        if others.is_empty() || words_in(first.cell(clue)) > 1 {
            return false;
        }
        let headings = Headings::of(first);
        let is_known = ["word", "words", "term", "terms", "vocabulary"]
            .contains(&&*first.heading(word))
            || headings
                .clue
                .is_some_and(|clue| !["back", "answer", "target"].contains(&&*first.heading(clue)));
        let stands_out = |column| {
            is_capitalised(first, column) && !others.iter().any(|row| is_capitalised(row, column))
        };
        (is_known && (self.width <= 3 || self.has_phrases(clue)))
            || (stands_out(word)
                && (self.has_phrases(clue)
                    || (stands_out(clue) && words_in(first.cell(word)) == 1)))
    }
}

fn is_capitalised(row: &Row<'_>, column: usize) -> bool {
    row.cell(column).starts_with(char::is_uppercase)
}

/// Up to two.
fn words_in(cell: &str) -> usize {
    without_comment(cell)
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphabetic))
        .take(2)
        .count()
}
