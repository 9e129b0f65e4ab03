//! Works out whether a text is a table, and which of its columns hold the words and the clues.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};

use super::Column;
use super::collector::{Collector, Remark};
use super::rows::{self, MOST_CELLS, Row, Separator};
use super::sample::{MOST_TITLES, Sample};
use crate::text::quoted;
use crate::text::sheet::ROWS_SEARCHED;

const BYTES_SEARCHED: usize = 1 << 18;
/// Any file may use the first heading for words, and the first two for clues. The others need a
/// spreadsheet's file, or rows that look like a table, since elsewhere they are more likely words.
const WORD_HEADINGS: [&str; 6] = ["word", "words", "term", "terms", "spelling word", "vocabulary"];
const CLUE_HEADINGS: [&str; 10] = [
    "clue",
    "hint",
    "clues",
    "hints",
    "definition",
    "definitions",
    "meaning",
    "meanings",
    "description",
    "translation",
];

pub(super) struct Layout {
    pub separator: Separator,
    /// How many rows stand above the entries.
    pub rows_above: usize,
    pub header: Option<csv::StringRecord>,
    pub word: usize,
    pub clue: Option<usize>,
    /// The clue is last, and may hold the separator without quotes, as people type it.
    pub clue_runs_on: bool,
    pub is_html: bool,
}

/// What kind of file a text is from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Text,
    /// .csv or .tsv.
    Sheet,
    /// Its cells are known, and are parted by tabs.
    Workbook,
}

impl Form {
    fn separators(self) -> &'static [Separator] {
        if self == Self::Workbook { &[Separator::TAB] } else { &Separator::ALL }
    }
}

impl Layout {
    /// `None` for a plain list.
    pub fn find(text: &str, form: Form, collector: &mut Collector) -> Result<Option<Self>> {
        let end = (0..=text.len().min(BYTES_SEARCHED)).rfind(|&at| text.is_char_boundary(at));
        let (start, options) = (&text[..end.unwrap_or_default()], collector.options.clone());
        let chosen = [&options.column, &options.clue_column];
        let is_chosen = chosen.iter().any(|column| column.is_some());
        let heading = chosen.into_iter().flatten().find_map(|column| match column {
            Column::Heading(heading) => Some(heading.as_str()),
            Column::Index(_) => None,
        });
        let layout = match (anki(start), heading) {
            (Some(layout), None) => {
                collector.read_as = Some("as Anki notes".to_owned());
                Some(layout)
            }
            (_, Some(heading)) => Some(under_heading(start, form, heading)?),
            (None, None) => match under_known_headings(start, form)? {
                None => by_shape(start, form, is_chosen, collector),
                known => known,
            },
        };
        let Some(mut layout) = layout else { return Ok(None) };
        if is_chosen {
            collector.read_as = None;
            let sample = Sample::new(start, layout.separator);
            layout.choose(&sample, &options.column, &options.clue_column)?;
        }
        Ok(Some(layout))
    }

    fn new(separator: Separator, word: usize, clue: Option<usize>) -> Self {
        Self {
            separator,
            rows_above: 0,
            header: None,
            word,
            clue,
            clue_runs_on: false,
            is_html: false,
        }
    }

    fn below(self, index: usize, header: &Row<'_>) -> Self {
        let clue_runs_on = self.clue.is_some_and(|clue| clue + 1 == header.cells.len());
        Self { rows_above: index + 1, header: Some(header.cells.clone()), clue_runs_on, ..self }
    }

    fn choose(
        &mut self,
        sample: &Sample<'_>,
        word: &Option<Column>,
        clue: &Option<Column>,
    ) -> Result<()> {
        let width = sample.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let header = self.rows_above.checked_sub(1).and_then(|index| sample.rows.get(index));
        let index = |column: &Column| match column {
            Column::Index(index) if *index < width => Ok(*index),
            Column::Index(index) => bail!("it has no column {}, only {width}", index + 1),
            Column::Heading(heading) => header
                .and_then(|row| row.column_headed(heading))
                .with_context(|| no_heading(heading)),
        };
        let (word, clue) =
            (word.as_ref().map(index).transpose()?, clue.as_ref().map(index).transpose()?);
        ensure!(word.is_none() || word != clue, "the words and the clues need a column each");
        let found = (self.word, self.clue);
        // What was found for one gives way if the user takes its column for the other.
        self.word = word.unwrap_or(if clue == Some(found.0) {
            found.1.unwrap_or(usize::from(found.0 == 0))
        } else {
            found.0
        });
        self.clue = clue.or(found.1.filter(|&clue| clue != self.word));
        self.clue_runs_on &= self.clue == found.1;
        Ok(())
    }
}

fn no_heading(heading: &str) -> String {
    format!("none of its first {ROWS_SEARCHED} rows has the heading {}", quoted(heading))
}

/// Anki's export says in its first lines how it is laid out.
fn anki(start: &str) -> Option<Layout> {
    let settings = start.lines().map_while(|line| line.strip_prefix('#')?.split_once(':'));
    let setting =
        |key: &str| settings.clone().find(|(name, _)| *name == key).map(|(_, value)| value);
    let separator = match setting("separator")?.to_lowercase().as_str() {
        "comma" | "," => b',',
        "semicolon" | ";" => b';',
        "tab" | "\t" => b'\t',
        "space" | " " => b' ',
        "pipe" | "|" => b'|',
        "colon" | ":" => b':',
        _ => return None,
    };
    let others = settings.clone().filter(|(name, _)| name.ends_with(" column"));
    let others: Vec<usize> = others.filter_map(|(_, number)| number.trim().parse().ok()).collect();
    let mut fields = (0..).filter(|column| !others.contains(&(column + 1)));
    let layout = Layout::new(Separator::Delimiter(separator), fields.next()?, fields.next());
    Some(Layout { is_html: setting("html").is_some_and(|value| value.trim() == "true"), ..layout })
}

/// The widest of the first rows in which `find` sees a header.
fn find_header(
    start: &str,
    separators: &[Separator],
    find: impl Fn(usize, &Row<'_>) -> Option<(usize, Option<usize>)>,
) -> Option<Layout> {
    let layouts = separators.iter().filter_map(|&separator| {
        let mut rows =
            rows::of(start, separator).map_while(Result::ok).take(ROWS_SEARCHED).enumerate();
        rows.find_map(|(index, row)| {
            find(index, &row)
                .map(|(word, clue)| Layout::new(separator, word, clue).below(index, &row))
        })
    });
    layouts.min_by_key(|layout| Reverse(layout.header.as_ref().map(|cells| cells.len())))
}

fn any_heading(row: &Row<'_>, headings: &[&str]) -> Option<usize> {
    headings.iter().find_map(|heading| row.column_headed(heading))
}

fn under_heading(start: &str, form: Form, heading: &str) -> Result<Layout> {
    let find = |_, row: &Row<'_>| {
        row.column_headed(heading)?;
        Some((
            any_heading(row, &WORD_HEADINGS).unwrap_or_default(),
            any_heading(row, &CLUE_HEADINGS),
        ))
    };
    find_header(start, form.separators(), find).with_context(|| no_heading(heading))
}

fn under_known_headings(start: &str, form: Form) -> Result<Option<Layout>> {
    let is_sheet = form != Form::Text;
    let (words, clues) = if is_sheet {
        (&WORD_HEADINGS[..], &CLUE_HEADINGS[..])
    } else {
        (&WORD_HEADINGS[..1], &CLUE_HEADINGS[..2])
    };
    let separators = match form {
        Form::Workbook => form.separators(),
        _ => &[Separator::COMMA, Separator::SEMICOLON, Separator::TAB],
    };
    let layout = find_header(start, separators, |index, row| {
        let (word, clue) = (any_heading(row, words)?, any_heading(row, clues));
        // Alone, a heading such as `term` could be the list's first word.
        let heads_a_sheet = is_sheet
            && (index == 0
                || (form == Form::Workbook && index <= MOST_TITLES && row.text.starts_with('W')))
            && any_heading(row, &WORD_HEADINGS[..2]).is_some();
        (clue.is_some() || heads_a_sheet).then_some((word, clue))
    });
    let headings = layout.iter().flat_map(|layout| layout.header.iter().flatten());
    let word_columns = headings.filter(|cell| cell.trim().eq_ignore_ascii_case(WORD_HEADINGS[0]));
    ensure!(word_columns.count() < 2, "it has several word columns; put all the words in one");
    Ok(layout)
}

/// A table with no header that is known: one separator on nearly every line, and mostly several
/// words after it.
fn by_shape(start: &str, form: Form, is_chosen: bool, collector: &mut Collector) -> Option<Layout> {
    let Some(sample) = Sample::of_usual_separator(start, form.separators()) else {
        let spaced = Sample::new(start, Separator::SPACE);
        let separator = if form != Form::Workbook && spaced.is_table() {
            Separator::SPACE
        } else {
            Separator::TAB
        };
        return is_chosen.then(|| Layout::new(separator, 0, None));
    };
    let titles = sample.titles();
    let rows: Vec<&Row<'_>> =
        sample.rows[titles..].iter().filter(|row| row.has_content()).collect();
    let (first, width) =
        (rows.first()?, rows.iter().map(|row| row.cells.len().min(MOST_CELLS)).max()?);
    let mostly = |column: usize, least: usize| {
        2 * rows.iter().filter(|row| words_in(row.cell(column)) >= least).count() > rows.len()
    };
    let word = any_heading(first, &WORD_HEADINGS)
        .filter(|_| width <= 3)
        .or((0..width).find(|&column| mostly(column, 1)))
        .unwrap_or(0);
    let headed_clue = any_heading(first, &CLUE_HEADINGS)
        .filter(|&clue| clue != word && rows.len() > 1 && (width <= 3 || mostly(clue, 2)));
    // Rows of unequal width have the separator inside their clues.
    let is_ragged = sample.separator != Separator::TAB
        && rows.iter().any(|row| (2..width).contains(&row.cells.len()));
    let has_phrase =
        |row: &&&Row<'_>| (word + 1..width).any(|column| words_in(row.cell(column)) > 1);
    let clue = headed_clue.or_else(|| match is_ragged {
        true => (2 * rows.iter().filter(has_phrase).count() > rows.len()).then_some(word + 1),
        false => (word + 1..width).find(|&column| mostly(column, 2)),
    });
    let are_sayings = collector.options.phrases
        && sample.separator == Separator::COMMA
        && mostly(word, 2)
        && first.text.contains(", ");
    let is_one_list = rows.len() == 1 && width > 2;
    let clue = clue.filter(|_| !are_sayings && !is_one_list);
    if clue.is_none() && !is_chosen {
        let (word, clue) = if mostly(0, 2) && !mostly(1, 2) { (2, 1) } else { (1, 2) };
        let advice = format!(
            "if {} has a word and its clue, add --column {word} --clue-column {clue}",
            quoted(first.text)
        );
        collector.columns_in_doubt =
            (rows.len() > 1 && mostly(0, 1) && mostly(1, 1)).then_some(advice);
        return None;
    }
    collector.read_as = Some("a word and its clue from each line".to_owned());
    let is_capitalised = |row: &Row<'_>| row.cell(word).starts_with(char::is_uppercase);
    let stands_out = clue.is_some_and(|clue| words_in(first.cell(clue)) == 1)
        && is_capitalised(first)
        && !rows[1..].iter().any(|row| is_capitalised(row));
    let has_header = headed_clue.is_some()
        || any_heading(first, &WORD_HEADINGS)
            .is_some_and(|column| words_in(first.cell(column + 1)) < 2);
    let skipped = sample.rows[..titles]
        .iter()
        .filter(|row| row.has_content())
        .chain(stands_out.then_some(*first).filter(|_| !has_header));
    skipped.for_each(|row| collector.note(Remark::Title, row.text));
    let layout = Layout::new(sample.separator, word, clue);
    Some(match has_header || stands_out {
        true => layout.below(titles, first),
        false => Layout { rows_above: titles, clue_runs_on: is_ragged, ..layout },
    })
}

fn words_in(cell: &str) -> usize {
    cell.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).take(2).count()
}
