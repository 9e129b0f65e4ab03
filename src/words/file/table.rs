//! Parts the lines of a file into cells, where they have any.

use anyhow::{Result, bail};

use super::grid::{Grid, Row, Style, count_words};
use super::separator::Separator;
use super::{Options, stacked, text};
use crate::text::quoted;

/// Rows of cells, with what their format says about them.
pub(super) struct Table {
    pub grid: Grid,
    pub kind: Kind,
    /// The comma or semicolon between the cells. People also type it inside a clue, without quotes.
    pub comma: Option<char>,
    /// Whether a space follows the first comma, as it does inside a saying.
    pub is_like_prose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Typed lines, whose cells may be words as well as clues.
    Text,
    /// The same from a spreadsheet, where a header is more usual.
    Sheet,
    /// Set out as only cards are, such as with `=` between two cells.
    Pairs,
    /// The format names the word and the clue, which are a row's two cells. It has no titles.
    Fields,
}

impl Table {
    pub fn new(grid: Grid, kind: Kind) -> Self {
        Self { grid, kind, comma: None, is_like_prose: false }
    }

    pub fn of_text(text: &str, kind: Kind, options: &Options) -> Result<Self> {
        let lines = text::lines(text);
        let sample = lines_of(&lines);
        if !options.phrases && has_semicolons_between_cards(&sample) {
            let text = text.replace(';', "\n");
            return Self::parted(text::lines(&text), Some(&text), Kind::Pairs, options);
        }
        Self::parted(lines, Some(text), kind, options)
    }

    /// A workbook's sheet or a document.
    pub fn of_office(rows: &Grid, options: &Options) -> Result<Self> {
        // In one column, people type `word - clue` as they would on a line.
        let is_one_column = rows.rows().all(|row| row.texts().count() < 2);
        let mut grid = Grid::default();
        for row in rows.rows() {
            if row.style != Style::Cells {
                text::push_line(&mut grid, row.style, row.cell(0));
            } else if is_one_column && options.column.is_none() {
                for line in row.texts().next().unwrap_or_default().split('\n') {
                    text::push_line(&mut grid, Style::Cells, line);
                }
            } else {
                grid.push(Style::Cells, row.cells());
            }
        }
        if is_one_column || grid.sample().mostly(|row| row.style != Style::Cells) {
            return Self::parted(grid, None, Kind::Sheet, options);
        }
        Ok(Self::new(stacked::a_row_for_each_paragraph(grid), Kind::Sheet))
    }

    /// `text` is what the lines were read from, if they may be CSV.
    fn parted(lines: Grid, text: Option<&str>, kind: Kind, options: &Options) -> Result<Self> {
        if !options.phrases
            && !options.names_cards()
            && let Some(cards) = stacked::clues_below_words(&lines)
        {
            return Ok(Self::new(cards, Kind::Pairs));
        }
        let Some(separator) = separator(&lines_of(&lines), options)? else {
            return Ok(Self::new(lines, kind));
        };
        let kind = if separator.also_parts_words() { kind } else { Kind::Pairs };
        let delimiter =
            separator.delimiter().filter(|&sign| !is_prose_after_the_first(&lines, sign));
        let is_like_prose =
            delimiter == Some(',') && lines.sample().mostly(|row| row.cell(0).contains(", "));
        let grid = match (delimiter, text) {
            (Some(delimiter), Some(text)) => {
                drop(lines);
                stacked::a_row_for_each_paragraph(text::delimited(text, delimiter)?)
            }
            _ => split(&lines, separator, delimiter),
        };
        let grid = stacked::labelled_fields(&grid).unwrap_or(grid);
        Ok(Self {
            grid,
            kind,
            comma: delimiter.filter(|sign| matches!(sign, ',' | ';')),
            is_like_prose,
        })
    }
}

/// The first rows that are one piece of text each.
fn lines_of(grid: &Grid) -> Vec<Row<'_>> {
    grid.sample().rows.into_iter().filter(|row| row.width() == 1).collect()
}

fn separator<'a>(lines: &[Row<'_>], options: &'a Options) -> Result<Option<Separator<'a>>> {
    if let Some(named) = &options.separator {
        let separator = Separator::named(named);
        if lines.iter().all(|line| separator.split_once(line.cell(0)).is_none()) {
            bail!(
                "none of its lines has the separator {} between a word and a clue",
                quoted(named)
            );
        }
        return Ok(Some(separator));
    }
    let is_in_cells = lines.iter().all(|line| line.style == Style::Cells);
    let allows = |separator: Separator<'_>| match separator {
        Separator::Gap | Separator::Note | Separator::Brackets | Separator::Question
            if options.phrases =>
        {
            false
        }
        Separator::Sign(',') if !options.names_cards() && is_wrapped_list(lines) => false,
        _ => !(is_in_cells && separator.also_parts_words()),
    };
    let space = options.names_cards() && !is_in_cells && options.clue_column.is_some();
    Ok(Separator::find(lines, allows).or(space.then_some(Separator::Named(" "))))
}

/// Whether one long list between commas runs over several lines, which then end in a comma.
/// A spreadsheet ends rows so too, but puts no space after its commas.
fn is_wrapped_list(lines: &[Row<'_>]) -> bool {
    let listed: Vec<_> =
        lines.iter().map(|line| line.cell(0)).filter(|line| line.contains(", ")).collect();
    let count = listed.iter().filter(|line| runs_on(line)).count();
    count > 0 && 2 * count >= listed.len()
}

/// `rain, cloud, ice,`
fn runs_on(line: &str) -> bool {
    let Some(items) = line.strip_suffix(',') else { return false };
    let commas = items.matches(',').count();
    commas > 1 && commas == items.matches(", ").count()
}

fn split(lines: &Grid, separator: Separator<'_>, delimiter: Option<char>) -> Grid {
    // The second line of a clue may have the separator too. It is indented, and starts like no word.
    let has_long_start = |row: Row<'_>| {
        separator.split_once(row.cell(0)).is_some_and(|(word, _)| count_words(word) > 2)
    };
    let are_cards_unlike =
        lines.sample().mostly(|row| row.style != Style::Indented && !has_long_start(row));
    let mut grid = Grid::default();
    for row in lines.rows() {
        let is_of_a_clue = row.style == Style::Indented && are_cards_unlike && has_long_start(row);
        let is_line = row.width() == 1 && row.style != Style::Heading && !is_of_a_clue;
        match (separator.split_once(row.cell(0)).filter(|_| is_line), delimiter) {
            (None, _) => grid.push(row.style, row.cells()),
            (Some(_), Some(delimiter)) => grid.push(row.style, row.cell(0).split(delimiter)),
            (Some((word, clue)), None) => grid.push(row.style, [word, clue]),
        }
    }
    grid
}

/// Whether the lines read like `heron,a tall, grey bird`, where only the first comma has no space after it.
fn is_prose_after_the_first(lines: &Grid, sign: char) -> bool {
    let fits = |line: &str| {
        let mut later = line.split(sign).skip(1);
        !line.contains('"')
            && later.next().is_none_or(|clue| !clue.starts_with(' '))
            && later.all(|part| part.starts_with(' '))
    };
    let sample = lines.sample();
    matches!(sign, ',' | ';')
        && sample.rows.len() > 1
        && sample.all(|row| fits(row.cell(0)))
        && sample.mostly(|row| row.cell(0).matches(sign).count() > 1)
}

/// Flashcard sites export `gato,cat;perro,dog`.
fn has_semicolons_between_cards(lines: &[Row<'_>]) -> bool {
    let mut cards = Grid::default();
    for card in lines.iter().flat_map(|line| line.cell(0).split(';')).take(1000) {
        cards.push(Style::Line, [card]);
    }
    let cards = lines_of(&cards);
    let is_a_sign = |separator| matches!(separator, Separator::Sign(_));
    let Some(separator) = Separator::find(&cards, is_a_sign).filter(|_| cards.len() > lines.len())
    else {
        return false;
    };
    let parted = |rows: &[Row<'_>]| {
        rows.iter().filter(|row| separator.split_once(row.cell(0)).is_some()).count()
    };
    let semicolons = cards.len() - lines.len();
    // With few to a line, a semicolon is more likely part of a clue.
    let is_likely =
        separator == Separator::Sign('\t') || lines.len() == 1 || semicolons > lines.len();
    is_likely && parted(&cards) > semicolons
}
