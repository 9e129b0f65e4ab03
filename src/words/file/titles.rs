//! Tells a title or a teacher's note from an entry, by how it differs from most of the rows.

use super::forms::{is_count, word_of};
use super::grid::{Row, Sample, Style, count_words, is_capitalised};
use super::groups;
use super::headings::{is_among, plain};

/// With a capital, these hardly ever start an entry.
const SURE_WORDS: &str = "spelling|spellings|vocab|vocabulary|vocabulaire|vocabulario|vokabeln|\
    wortschatz|glossary|worksheet|words|keywords";
/// These may also be words of a list.
const LIKELY_WORDS: &str =
    "week|unit|lesson|chapter|topic|list|word|test|homework|learn|name|class|date";

/// With a capital, these start a note such as `Due: Friday`.
const NOTE_WORDS: &str = "due|deadline|remember|reminder|note|nb|tip|name|date";
/// So do these among cards, though in a plain list words may follow them.
const TASK_WORDS: &str = "test|homework";

/// These start the lines around a list in a letter home.
const LETTER_WORDS: &str = "dear|please|thank|many|mr|mrs|ms|miss";

/// How many signs of a title make one.
const ENOUGH_SIGNS: usize = 3;

/// Where a row stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// No entry is above it.
    pub is_at_top: bool,
    /// A blank row parts it from the entries beside it.
    pub is_apart: bool,
}

/// What most of a file's rows look like.
pub(super) struct Usual {
    in_lower_case: bool,
    one_word: bool,
    /// With a clue, in several columns, or with a number or bullet.
    parted: bool,
    marked: bool,
    digits: bool,
    sentences: bool,
    blank_between: bool,
    /// Several groups each start with a capital, and no other row has one.
    capitals_head_groups: bool,
    /// The indexes of the rows that head groups with no blank row between them.
    headings: Vec<usize>,
    /// Several rows start with `Example`.
    examples: bool,
}

impl Usual {
    pub fn of(sample: &Sample<'_>) -> Self {
        let others = sample.filter(|row| !is_plainly_a_title(row.first_text()));
        let sample = if others.rows.is_empty() { sample } else { &others };
        let parted = sample.filter(Row::is_parted);
        let is_parted = 3 * parted.rows.len() > sample.rows.len();
        let entries = if is_parted { &parted } else { sample };
        let in_lower_case = entries.mostly(|row| row.first_text().starts_with(char::is_lowercase));
        Self {
            in_lower_case,
            one_word: entries.mostly(|row| count_words(row.first_text()) == 1),
            parted: is_parted,
            marked: 2 * entries.count(|row| row.style == Style::ListItem)
                >= entries.rows.len().max(3),
            digits: entries.mostly(|row| has_digits(row.first_text())),
            sentences: entries.mostly(Row::is_sentence),
            capitals_head_groups: groups::have_capitalised_heads(&sample.rows),
            headings: groups::headings(&sample.rows, in_lower_case),
            examples: sample.count(is_example) > 1,
            blank_between: 2 * sample.gaps > sample.rows.len().max(3),
        }
    }

    /// Whether a row of one cell is a title, a heading or a note, and no entry.
    pub fn is_title(&self, row: Row<'_>, place: Place) -> bool {
        let text = row.first_text().trim_matches(['*', '_']);
        // In `5 fright`, the mark lacks its full stop.
        let is_numbered = text
            .split_once(' ')
            .is_some_and(|(first, rest)| is_count(first) && !rest.contains(' '));
        if self.marked && (row.style == Style::ListItem || is_numbered) {
            return false;
        }
        if !self.parted && has_words_after_a_title(text) {
            return false;
        }
        let (length, starts_small) =
            (count_words(&word_of(text)), text.starts_with(char::is_lowercase));
        let has_odd_capital = self.in_lower_case && !starts_small;
        let is_unlike_in_form = self.parted || self.marked;
        let signs = [
            has_odd_capital,
            has_odd_capital && self.capitals_head_groups && !self.blank_between,
            length > 1 && (self.one_word || has_odd_capital),
            length > 1
                && has_odd_capital
                && (starts_a_note(text) || starts_with_one_of(text, LETTER_WORDS)),
            length > 4 && self.one_word,
            is_unlike_in_form,
            is_unlike_in_form && !starts_small && (place.is_at_top || length > 1),
            place.is_at_top,
            place.is_apart && !self.blank_between,
            has_digits(text) && text.contains(' ') && !self.digits,
            text.contains(':') || (length > 1 && text.ends_with(['.', '!']) && !self.sentences),
        ];
        let count = signs.into_iter().filter(|&sign| sign).count() + title_words(text);
        text.ends_with(':') || count >= ENOUGH_SIGNS || self.headings.contains(&row.index)
    }

    /// Whether a row that looks like a card is a teacher's note.
    pub fn is_note(&self, row: Row<'_>) -> bool {
        let label = row.first_text();
        let has_notes_label = starts_a_note(label) || starts_with_one_of(label, TASK_WORDS);
        (self.in_lower_case && has_notes_label) || (self.examples && is_example(row))
    }

    /// Whether a row of several cells above the others differs from them as a title or a header does.
    pub fn stands_out(&self, first: Row<'_>, others: &Sample<'_>, is_apart: bool) -> bool {
        let has_odd_capital = |&column: &usize| {
            let cell = first.cell(column);
            is_capitalised(cell)
                && !cell.ends_with(['.', '?', '!'])
                && others.all(|row| !is_capitalised(row.cell(column)))
        };
        let is_short_above_phrases = |column| {
            count_words(first.cell(column)) == 1
                && others.rows.len() > 1
                && others.all(|row| count_words(row.cell(column)) > 1)
        };
        let is_text_above_numbers = |column| {
            count_words(first.cell(column)) > 0 && others.all(|row| is_count(row.cell(column)))
        };
        let signs = [
            first.columns().filter(has_odd_capital).count(),
            usize::from(
                first.texts().all(is_capitalised) && first.columns().any(is_short_above_phrases),
            ),
            usize::from(is_apart && !self.blank_between),
            2 * usize::from(first.columns().skip(1).any(is_text_above_numbers)),
            if others.mostly(|row| title_signs(row) > 0) { 0 } else { title_signs(first) },
        ];
        // Words on the line of a title, as in `Week 1,cat,dog`, are not lost with it.
        let has_entries =
            first.texts().skip(1).filter(|cell| cell.starts_with(char::is_lowercase)).count() > 1
                && is_capitalised(first.first_text());
        !others.rows.is_empty() && !has_entries && signs.iter().sum::<usize>() >= 2
    }
}

/// `Key vocabulary: rain, cloud, ice`
fn has_words_after_a_title(line: &str) -> bool {
    line.split_once(':')
        .is_some_and(|(title, words)| title_words(title) == 2 && words.matches(',').count() > 1)
}

fn is_example(row: Row<'_>) -> bool {
    is_among(&plain(row.first_text()), "example|sentence|e.g.")
}

/// How strongly the cells of a row read as a title, whatever the other rows are.
pub(super) fn title_signs(row: Row<'_>) -> usize {
    let first = row.first_text();
    if row.texts().all(|cell| cell.ends_with(':') || title_words(cell) > 0)
        && row.cell(0) != row.cell(1)
    {
        return 2;
    }
    let whole = row.joined(" ");
    let in_short_row = usize::from(count_words(&whole) <= 5 && title_words(&whole) > 0);
    title_words(first).max(in_short_row) + usize::from(is_capitalised(first) && has_digits(first))
}

/// Whether a line is a title in any list, as `Nouns:` and `Week 3` are.
pub(super) fn is_plainly_a_title(line: &str) -> bool {
    let has_more =
        line.contains(' ') && (title_words(line) > 0 || (is_capitalised(line) && has_digits(line)));
    line.ends_with(':') || has_more
}

pub(super) fn starts_a_note(label: &str) -> bool {
    starts_with_one_of(label, NOTE_WORDS)
}

fn starts_with_one_of(label: &str, words: &str) -> bool {
    let first = label.split([' ', '.']).next().unwrap_or_default();
    is_capitalised(first) && is_among(&first.to_lowercase(), words)
}

/// 2 for a sure word of a title, 1 for a likely one, and 0 for none or for text in lower case.
fn title_words(text: &str) -> usize {
    if !is_capitalised(text) || text.len() > 200 {
        return 0;
    }
    let text = text.to_lowercase();
    let has =
        |words| text.split(|sign: char| !sign.is_alphabetic()).any(|word| is_among(word, words));
    if has(SURE_WORDS) { 2 } else { usize::from(has(LIKELY_WORDS)) }
}

fn has_digits(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}
