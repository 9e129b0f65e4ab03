//! Turns the rows of a table into entries, by its layout.

use super::anki;
use super::forms::{is_count, without_comment, without_mark, word_of};
use super::grid::{Row, Sample, Style, count_words};
use super::layout::{Layout, Plan};
use super::reading::{Collector, Remark};
use super::separator::{self, LIST_SIGNS};
use super::table::{Kind, Table};
use super::text::unquoted;
use super::titles::{Place, is_plainly_a_title, starts_a_note};
use super::{Choice, Options};
use crate::words::entry::{is_article, normalise_card};

pub(super) fn read(table: &Table, layout: &Layout<'_>, options: &Options, list: &mut Collector) {
    let sample = table.grid.sample().filter(|row| row.index >= layout.start);
    let reader = Reader { table, layout, options, habits: Habits::of(&sample) };
    list.doubt = layout.doubt.clone();
    if layout.plan == Plan::Words && sample.rows.len() > 2 && sample.all(has_one_hyphen) {
        list.doubt = Some(Choice::Hyphen);
    }
    let mut rows = table.grid.rows().peekable();
    while let Some(row) = rows.next() {
        if !row.has_content() {
            if row.style == Style::Heading && row.width() > 0 {
                reader.leave_out(row, Remark::Comment, list);
            }
            continue;
        }
        if let Some((word, clue)) = reader.odd_card(row) {
            list.note(Remark::OtherSign, row.cell(0));
            reader.add_sides(row, word, clue, list);
            continue;
        }
        if let Some(reason) = reader.why_left_out(row) {
            reader.leave_out(row, reason, list);
            continue;
        }
        match layout.plan {
            Plan::Words if options.phrases && table.comma.is_some() => {
                reader.add_words(&row.joined(&reader.comma()), "", list);
            }
            Plan::Words => reader.add_row_of_words(row, list),
            Plan::CategoryRows => {
                row.cells().skip(1).for_each(|cell| reader.add_words(cell, row.cell(0), list));
            }
            Plan::CategoryColumns => {
                for (column, cell) in row.cells().enumerate() {
                    let heading = layout.header.map_or("", |header| header.cell(column));
                    reader.add_words(cell, heading.trim_end_matches(':'), list);
                }
            }
            Plan::Cards { word, clue } => {
                let mut clue = clue.map(|column| reader.clue(row, column)).unwrap_or_default();
                while let Some(more) = rows.next_if(|&below| reader.goes_on(row, &clue, below)) {
                    list.note(Remark::Joined, more.cell(0));
                    clue.extend([" ", more.cell(0)]);
                }
                reader.add_card(row, word, &clue, list);
            }
        }
    }
}

fn has_one_hyphen(row: Row<'_>) -> bool {
    row.cell(0).trim_matches('-').matches('-').count() == 1
}

/// What nearly every line has. On a few lines only, the same thing is part of the entry, as in
/// `route 66`, `-ing` or `ice lolly`.
struct Habits {
    counts: bool,
    dashes: bool,
    /// A space parts two entries.
    spaces: bool,
    html: bool,
    lower_case: bool,
    /// How many cells the narrowest row of several has.
    least_width: usize,
}

impl Habits {
    fn of(sample: &Sample<'_>) -> Self {
        let cells = || sample.rows.iter().flat_map(|row| row.cells());
        let pieces: Vec<_> =
            cells().flat_map(pieces).filter(|piece| count_words(piece) > 0).take(5000).collect();
        let nearly_all =
            |holds: fn(Row<'_>) -> bool| 5 * sample.count(holds) > 4 * sample.rows.len();
        let is_listed =
            sample.mostly(|row| row.style == Style::ListItem || row.style == Style::Cells);
        Self {
            counts: nearly_all(|row| {
                row.cells().flat_map(|cell| cell.split([' ', '\t', ','])).any(is_count)
            }) || sample.mostly(|row| row.style == Style::ListItem),
            dashes: nearly_all(|row| row.cell(0).starts_with('-')),
            spaces: !is_listed
                && !sample.mostly(Row::is_sentence)
                && 3 * pieces.iter().filter(|piece| is_one_entry(piece)).count() < pieces.len(),
            lower_case: sample.mostly(|row| row.first_text().starts_with(char::is_lowercase)),
            html: cells().any(anki::has_html),
            least_width: sample
                .filter(Row::is_parted)
                .rows
                .iter()
                .map(|row| row.width())
                .min()
                .unwrap_or(0),
        }
    }
}

/// A word, or a noun with its article. A longer piece may be a row of words that starts with `the`.
fn is_one_entry(piece: &str) -> bool {
    let has_article = piece.split([' ', '\'', '’']).next().is_some_and(is_article);
    count_words(piece) == 1 || (has_article && count_words(piece) <= 4)
}

/// The parts of a line between commas, tabs and wide gaps.
fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = without_comment(line).split(LIST_SIGNS).flat_map(|part| part.split('\n'));
    parts.flat_map(|part| part.split("  ")).map(str::trim).filter(|part| !part.is_empty())
}

struct Reader<'a> {
    table: &'a Table,
    layout: &'a Layout<'a>,
    options: &'a Options,
    habits: Habits,
}

impl Reader<'_> {
    fn comma(&self) -> String {
        format!("{} ", self.table.comma.unwrap_or(','))
    }

    /// A card that was typed with another sign than the rest, such as `=` where they have `-`.
    fn odd_card<'r>(&self, row: Row<'r>) -> Option<(&'r str, &'r str)> {
        let is_among_cards = self.layout.plan == Plan::Cards { word: 0, clue: Some(1) }
            && self.table.kind != Kind::Fields
            && row.index > self.layout.start;
        if !is_among_cards
            || row.width() != 1
            || !matches!(row.style, Style::Line | Style::ListItem)
        {
            return None;
        }
        let (word, clue) = separator::as_card(row.cell(0))?;
        let is_like_the_rest = count_words(word) <= 3
            && word.starts_with(char::is_lowercase) == self.habits.lower_case;
        let is_note = is_plainly_a_title(row.cell(0)) || starts_a_note(word);
        (is_like_the_rest && !is_note).then_some((word, clue))
    }

    fn why_left_out(&self, row: Row<'_>) -> Option<Remark> {
        let Layout { start, header, plan, usual, is_sure, .. } = self.layout;
        if row.index < *start || header.is_some_and(|header| header.cells().eq(row.cells())) {
            let is_expected = (*is_sure && header.is_some())
                || (*plan == Plan::CategoryColumns && row.index + 1 == *start);
            return Some(if is_expected { Remark::Header } else { Remark::Title });
        }
        if self.table.kind == Kind::Fields || self.table.grid.is_long() {
            return None;
        }
        if row.is_parted() {
            let is_note =
                matches!(plan, Plan::Cards { .. }) && header.is_none() && usual.is_note(row);
            return is_note.then_some(Remark::Title);
        }
        let text = row.first_text();
        let is_title = match plan {
            _ if header.is_some() => {
                text.ends_with(':') || (row.cell(0) == text && is_plainly_a_title(text))
            }
            Plan::Words if self.options.phrases || labelled_words(text).is_some() => false,
            _ => {
                let is_apart =
                    row.index.checked_sub(1).is_some_and(|above| self.table.grid.is_blank(above));
                row.index > *start && usual.is_title(row, Place { is_at_top: false, is_apart })
            }
        };
        is_title.then_some(Remark::Title)
    }

    fn leave_out(&self, row: Row<'_>, reason: Remark, list: &mut Collector) {
        let text = row.joined(", ");
        match self.layout.plan {
            Plan::Cards { word, clue: Some(clue) } if row.is_parted() => {
                let (word, clue) =
                    if self.options.swaps_sides { (clue, word) } else { (word, clue) };
                list.note_card(reason, &text, row.cell(word), row.cell(clue));
            }
            _ => list.note(reason, &text),
        }
    }

    fn add_row_of_words(&self, row: Row<'_>, list: &mut Collector) {
        if row.is_parted() && self.table.kind == Kind::Text {
            list.note(Remark::Split, &row.joined(", "));
        }
        let has_text = row.width() > 1 && row.texts().next().is_some();
        for cell in row.cells().filter(|cell| !(has_text && is_count(cell))) {
            if row.style == Style::Cells && self.table.kind == Kind::Sheet && !cell.contains('\n') {
                list.add(cell, "");
            } else {
                self.add_words(labelled_words(cell).unwrap_or(cell), "", list);
            }
        }
    }

    /// Adds the entries of a line or a cell.
    fn add_words(&self, text: &str, clue: &str, list: &mut Collector) {
        if text.chars().all(char::is_alphabetic) {
            return list.add(text, clue);
        }
        let text = if self.habits.dashes { text.trim_start_matches('-') } else { text };
        if self.options.phrases && clue.is_empty() {
            let entry =
                text.rsplit_once(',').filter(|(_, count)| self.habits.counts && is_count(count));
            let entry = without_comment(entry.map_or(text, |(entry, _)| entry));
            return list.add(&self.without_counts(entry).join(" "), clue);
        }
        let mut count = 0;
        for piece in pieces(text).filter(|piece| !is_count(piece) || *piece == text) {
            for entry in self.without_counts(without_mark(piece).unwrap_or(piece)) {
                if self.habits.spaces && clue.is_empty() {
                    entry.split_whitespace().for_each(|word| list.add(word, clue));
                    count += entry.split_whitespace().count();
                    list.doubt.get_or_insert(Choice::Phrases);
                } else {
                    list.add(&entry, clue);
                    count += 1;
                }
            }
        }
        if count > 1 && clue.is_empty() {
            list.note(Remark::Split, text);
        }
    }

    /// What stands between the numbers of a list that has them on every line.
    fn without_counts(&self, text: &str) -> Vec<String> {
        if !self.habits.counts {
            return vec![text.to_owned()];
        }
        let tokens: Vec<_> = text.split_whitespace().collect();
        let entries = tokens.split(|token| is_count(token)).filter(|entry| !entry.is_empty());
        let entries: Vec<_> = entries.map(|entry| entry.join(" ")).collect();
        if entries.is_empty() { vec![text.to_owned()] } else { entries }
    }

    /// The cell, and those after it if they are only there because the clue has commas.
    fn clue(&self, row: Row<'_>, column: usize) -> String {
        let width = self.layout.header.map_or(self.habits.least_width, Row::width);
        let is_last = self.table.comma.is_some() && column + 1 >= width;
        if !is_last {
            return row.cell(column).to_owned();
        }
        let cells: Vec<_> = row.cells().skip(column).filter(|cell| !cell.is_empty()).collect();
        unquoted(&cells.join(&self.comma())).to_owned()
    }

    /// Whether a line is more of the clue above it, and no word or heading.
    fn goes_on(&self, card: Row<'_>, clue: &str, below: Row<'_>) -> bool {
        let text = below.cell(0);
        if clue.is_empty() || clue.len() > 4096 || below.width() != 1 || !below.has_content() {
            return false;
        }
        match below.style {
            Style::Indented if card.style != Style::Indented => true,
            _ if is_plainly_a_title(text) || self.odd_card(below).is_some() => false,
            _ if text.split_once(':').is_some_and(|(label, _)| starts_a_note(label)) => false,
            Style::Line | Style::Indented => {
                text.ends_with('.') || (count_words(text) >= 3 && count_words(clue) >= 3)
            }
            _ => false,
        }
    }

    fn add_card(&self, row: Row<'_>, column: usize, clue: &str, list: &mut Collector) {
        let has_clues = matches!(self.layout.plan, Plan::Cards { clue: Some(_), .. });
        let is_playable = || normalise_card(&word_of(row.cell(column))).is_ok();
        if has_clues && clue.is_empty() && !self.layout.is_sure && is_playable() {
            list.note(Remark::Clueless, &row.joined(", "));
        }
        // Emphasis may close after the separator, as in `**otter:** swims`.
        self.add_sides(row, row.cell(column), clue.strip_prefix("** ").unwrap_or(clue), list);
    }

    fn add_sides(&self, row: Row<'_>, word: &str, clue: &str, list: &mut Collector) {
        let [word, clue] = [word, clue]
            .map(|cell| if self.habits.html { anki::without_tags(cell) } else { cell.into() });
        let (word, clue) = if self.options.swaps_sides { (clue, word) } else { (word, clue) };
        if word.trim().is_empty() {
            list.note_card(Remark::Wordless, &row.joined(", "), "", &clue);
        } else {
            list.add(&word, &clue);
        }
    }
}

/// The words of a line such as `Challenge words: cat, dog`.
fn labelled_words(line: &str) -> Option<&str> {
    let (label, words) = line.split_once(':')?;
    let is_list = words.trim().starts_with(char::is_lowercase) || words.contains(',');
    (is_list && !starts_a_note(label)).then_some(words.trim())
}
