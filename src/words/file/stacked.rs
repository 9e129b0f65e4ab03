//! Cards that are set out over several rows, and rows that hold several entries.

use foldhash::HashSet;

use super::forms::is_label;
use super::grid::{Grid, Row, Style, count_words};
use super::headings::{self, Side};
use super::separator::{Separator, as_card};

/// `Word: otter` above `Meaning: it swims`, as cards, if most rows read so.
pub(super) fn labelled_fields(grid: &Grid) -> Option<Grid> {
    let side = |row: Row<'_>| headings::side(row.cell(0)).filter(|_| row.width() == 2);
    let sample = grid.sample();
    let words = sample.count(|row| side(row) == Some(Side::Word));
    let clues = sample.count(|row| side(row) == Some(Side::Clue));
    if words < 2 || words.abs_diff(clues) > 1 || 2 * (words + clues) <= sample.rows.len() {
        return None;
    }
    let (mut cards, mut word, mut clue) = (Grid::default(), None, None);
    for row in grid.rows().filter(|row| row.has_content()) {
        match side(row) {
            Some(Side::Word) => {
                if let Some(without_clue) = word.replace(row.cell(1)) {
                    cards.push(Style::Cells, [without_clue]);
                }
            }
            Some(Side::Clue) => clue = Some(row.cell(1)),
            None => cards.push(Style::Heading, [row.joined(": ")]),
        }
        if let Some(card) = word.zip(clue) {
            cards.push(Style::Cells, <[&str; 2]>::from(card));
            (word, clue) = (None, None);
        }
    }
    cards.push(Style::Cells, word);
    Some(cards)
}

/// A glossary has each word on a line of its own, above its definition. Returns its cards, if most
/// of the lines read so.
pub(super) fn clues_below_words(lines: &Grid) -> Option<Grid> {
    let sample: Vec<_> = lines.rows().take(1000).collect();
    let covered: Vec<_> = groups(&sample).filter(|group| is_card(group)).map(<[_]>::len).collect();
    let with_content = sample.iter().filter(|row| row.has_content()).count();
    if covered.len() < 2
        || 4 * covered.iter().sum::<usize>() < 3 * with_content
        || has_cards_on_its_lines(lines)
    {
        return None;
    }
    let (rows, mut cards) = (Vec::from_iter(lines.rows()), Grid::default());
    for group in groups(&rows) {
        match group {
            [word, clue @ ..] if word.has_content() && !clue.is_empty() => {
                let clue: Vec<_> = clue.iter().map(|line| line.cell(0)).collect();
                cards.push(Style::Cells, [word.cell(0).trim_end_matches(':'), &clue.join(" ")]);
            }
            _ => group.iter().for_each(|row| cards.push(row.style, row.cells())),
        }
    }
    Some(cards)
}

/// Lines such as `un chat = a cat` below a heading are as long as a definition, but are cards.
fn has_cards_on_its_lines(lines: &Grid) -> bool {
    let sample = lines.sample();
    let texts = || sample.rows.iter().map(|row| row.cell(0));
    // A label such as `Example:` comes again and again, and so counts once.
    let count = |words: Vec<(&str, &str)>, longest: usize| {
        let words = words.into_iter().map(|(word, _)| word);
        HashSet::from_iter(words.filter(|word| count_words(word) <= longest && !is_label(word)))
            .len()
    };
    let with_a_cards_sign = count(texts().filter_map(as_card).collect(), 2);
    // A definition may well have a comma, so more lines must agree on that.
    let with_any_sign = Separator::find(&sample.rows, |_| true)
        .map_or(0, |sign| count(texts().filter_map(|text| sign.split_once(text)).collect(), 3));
    2 * with_a_cards_sign > texts().filter(|text| count_words(text) > 2).count()
        || 2 * with_any_sign > sample.rows.len()
}

/// Each line with those that belong below it. A group ends at a blank line, or where a short line
/// follows a long one that is not its wrapped start.
fn groups<'a, 'r>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r [Row<'a>]> {
    let is_spaced =
        rows.iter().take(1000).filter(|row| row.width() == 0).count() * 6 > rows.len().min(1000);
    let has_margin = rows.iter().any(|row| row.has_content() && row.style != Style::Indented);
    // Without them, a line of three words is as likely a phrase to guess.
    let has_sentences = rows.iter().any(|row| count_words(row.cell(0)) > 4);
    rows.chunk_by(move |above, line| {
        let is_indented = has_margin && line.style == Style::Indented;
        let length = count_words(line.cell(0));
        let is_long =
            length > 3 || (length == 3 && has_sentences && count_words(above.cell(0)) < 3);
        let goes_on = is_spaced || is_indented || is_long;
        above.has_content() && line.has_content() && goes_on
    })
}

fn is_card(group: &[Row<'_>]) -> bool {
    let [word, clue, ..] = group else { return false };
    let (text, length) = (clue.cell(0), count_words(clue.cell(0)));
    let is_long_enough = match clue.style {
        Style::Indented if text.ends_with('.') => true,
        _ => length >= 3 || (length == 2 && group.len() == 2),
    };
    // Three commas in four words would be a list under its heading.
    let is_prose = is_long_enough && 2 * text.matches([',', ';', '\t']).count() < length;
    group.len() <= 6
        && is_prose
        && count_words(word.cell(0)) <= 3
        && clue.style != Style::ListItem
        && Separator::find(&[*word], |separator| separator != Separator::Brackets).is_none()
}

/// Gives a row to each paragraph of a first cell that has several, as where a table only sets a
/// list in columns. A clue of several paragraphs stays whole.
pub(super) fn a_row_for_each_paragraph(grid: Grid) -> Grid {
    let is_stacked = |row: Row<'_>| {
        let first = row.texts().next().unwrap_or_default();
        first.contains('\n') && first.lines().all(|line| count_words(line) <= 4)
    };
    if !grid.rows().any(is_stacked) {
        return grid;
    }
    let mut unstacked = Grid::default();
    for row in grid.rows() {
        if !is_stacked(row) {
            unstacked.push(row.style, row.cells());
            continue;
        }
        let mut columns: Vec<_> = row.cells().map(|cell| cell.lines().peekable()).collect();
        while columns.iter_mut().any(|lines| lines.peek().is_some()) {
            let cells = columns.iter_mut().map(|lines| lines.next().unwrap_or_default());
            unstacked.push(row.style, cells);
        }
    }
    unstacked
}
