//! The names on a class's roster, which comes in the same forms as a word file.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::forms::without_mark;
use super::grid::{Grid, Row};
use super::separator::DELIMITERS;
use super::{headings, office, sheets, text, text_of};
use crate::name::PlayerName;
use crate::text::phrase::number;
use crate::text::quoted;

/// Far more than a school has.
const MOST_ROWS: usize = 20_000;
const NAMES: &str = "fullname|studentname|pupilname|name|names|student|students|pupil|pupils|\
    learner|child|displayname|player|nom|élève|schüler|alumno|nombre";
const FIRST_NAMES: &str =
    "firstname|forename|givenname|preferredname|first|vorname|prénom|nombre|voornaam";
const LAST_NAMES: &str =
    "lastname|surname|familyname|last|nachname|familienname|nom|apellido|apellidos|achternaam";

/// What registers and gradebooks have in the name column besides names.
const NO_PUPILS: [&str; 6] =
    ["boys", "girls", "total", "average", "points possible", "student, test"];

#[derive(Default)]
pub(crate) struct Roster {
    pub names: Vec<PlayerName>,
    /// The lines that were taken for no pupil, though no header says so.
    pub left_out: Vec<String>,
    /// For a file that is not Unicode, a word that shows whether Windows-1252 was right.
    pub guessed_encoding: Option<String>,
}

/// `class` tells a title from a name.
pub(crate) fn read(bytes: &[u8], class: &str) -> Result<Roster> {
    if office::is_archive(bytes) {
        let sheets = office::sheets(bytes)?;
        let grids = sheets::candidates(&sheets, None)?.into_iter().map(|(_, sheet)| &sheet.grid);
        return of_grids(&grids.collect::<Vec<_>>(), class);
    }
    let (text, guessed_encoding) = text_of(bytes, None)?;
    Ok(Roster { guessed_encoding, ..of_text(&text, class)? })
}

fn of_text(text: &str, class: &str) -> Result<Roster> {
    let lines = text::lines(text);
    let sample = lines.sample();
    let lines_with = |&sign: &char| sample.count(|line| line.cell(0).contains(sign));
    // Of two that every line has, the comma is more likely part of a name, as in `Fox, Red`.
    let delimiter = DELIMITERS
        .into_iter()
        .filter(|sign| lines_with(sign) > 0)
        .max_by_key(|sign| (lines_with(sign), *sign != ','));
    match delimiter {
        Some(delimiter) if !has_last_names_first(&lines) => {
            drop(lines);
            of_grids(&[&text::delimited(text, delimiter)?], class)
        }
        _ => of_grids(&[&lines], class),
    }
}

/// Reads the first that has a header, or else the first.
fn of_grids(grids: &[&Grid], class: &str) -> Result<Roster> {
    let headed = grids.iter().find_map(|grid| Some((*grid, headings::find(grid, name_columns)?)));
    let Some(grid) = headed.as_ref().map(|(grid, _)| grid).or(grids.first()) else {
        bail!("it has no names")
    };
    let rows = grid.rows().filter(|row| row.has_content());
    ensure!(
        rows.clone().nth(MOST_ROWS).is_none(),
        "it has more than {} rows, which is the limit",
        number(MOST_ROWS)
    );
    let mut roster = Roster::default();
    match &headed {
        Some((_, (header, columns))) => {
            for row in rows.filter(|row| row.index > header.index) {
                roster.add_below_header(row, header.width(), columns)?;
            }
        }
        None => rows.into_iter().try_for_each(|row| roster.add_line(row, class))?,
    }
    ensure!(!roster.names.is_empty(), "it has no names");
    ensure_unlike(&roster.names)?;
    Ok(roster)
}

/// The columns that make up a name, in order, if the row is a header.
fn name_columns(row: Row<'_>) -> Option<Vec<usize>> {
    let letters = |cell| headings::plain(cell).replace(|sign: char| !sign.is_alphabetic(), "");
    let headings: Vec<String> = row.cells().map(letters).collect();
    let is_named = |heading: &str, name: &str| {
        ["", "student", "pupil", "legal", "preferred"]
            .iter()
            .any(|prefix| heading.strip_prefix(prefix) == Some(name))
    };
    let find = |names: &str| {
        names
            .split('|')
            .find_map(|name| headings.iter().position(|heading| is_named(heading, name)))
    };
    match (find(FIRST_NAMES), find(LAST_NAMES), find(NAMES)) {
        (Some(first), Some(last), _) => Some(vec![first, last]),
        // Beside `Vorname`, `Name` is the last name.
        (Some(first), None, Some(last)) if headings[first] == "vorname" => Some(vec![first, last]),
        (first, _, whole) => Some(vec![whole.or(first)?]),
    }
}

/// Whether the lines below any title read like `Fox, Red`. Two columns would have digits, whole
/// names in the first, or forms and houses that repeat in the second.
fn has_last_names_first(lines: &Grid) -> bool {
    let lines = lines.sample().rows.into_iter().map(|line| line.cell(0));
    let names: Vec<_> = lines.skip_while(|line| !line.contains(',')).collect();
    let (mut first_names, mut single_last_names) = (HashSet::new(), 0);
    for line in &names {
        let Some((last, first)) = line.split_once(", ") else { return false };
        let is_heading = [FIRST_NAMES, LAST_NAMES, NAMES]
            .iter()
            .any(|known| headings::is_among(&headings::plain(last).replace(' ', ""), known));
        if is_heading
            || line.contains(['\t', ';', '@'])
            || line.contains(char::is_numeric)
            || first.contains(',')
        {
            return false;
        }
        first_names.insert(first);
        single_last_names += usize::from(!last.contains(' '));
    }
    first_names.len() >= names.len().min(3)
        && 2 * first_names.len().min(single_last_names) > names.len()
}

impl Roster {
    fn add_below_header(&mut self, row: Row<'_>, width: usize, columns: &[usize]) -> Result<()> {
        // A printed register repeats its header on each page.
        if name_columns(row).is_some_and(|again| again == columns) {
            return Ok(());
        }
        // A footer, such as `Total: 30`, has one cell where the others have several.
        let is_footer = width > 2 && !row.is_parted() && row.joined("").contains(char::is_numeric);
        let parts: Vec<_> = columns.iter().map(|&column| row.cell(column)).collect();
        self.add(&if is_footer { String::new() } else { parts.join(" ") }, row)
    }

    fn add_line(&mut self, row: Row<'_>, class: &str) -> Result<()> {
        let titles = [class, "class", "register", "roster"];
        let mut words = row.cells().flat_map(str::split_whitespace);
        let is_title = self.names.is_empty()
            && words.any(|word| titles.iter().any(|title| word.eq_ignore_ascii_case(title)));
        ensure!(
            is_title || row.texts().count() < 2,
            "it has no name column, and {} has several cells; give each pupil a line, below a heading Name, or two headings First name and Last name",
            quoted(&row.joined(", "))
        );
        let names = if is_title { "" } else { row.first_text() };
        names
            .split('\n')
            .try_for_each(|name| self.add(text::unquoted(without_mark(name).unwrap_or(name)), row))
    }

    fn add(&mut self, name: &str, row: Row<'_>) -> Result<()> {
        let name = name.trim();
        if name.is_empty() || name.contains(':') || NO_PUPILS.contains(&&*name.to_lowercase()) {
            self.left_out.push(quoted(&row.joined(", ")));
            return Ok(());
        }
        match PlayerName::typed(name) {
            Ok(name) => self.names.push(name),
            Err(problem) => bail!("{} cannot be a pupil: {problem}", quoted(name)),
        }
        Ok(())
    }
}

/// Two pupils of one name would share their games.
pub(crate) fn ensure_unlike(pupils: &[PlayerName]) -> Result<()> {
    let mut seen = HashSet::new();
    match pupils.iter().find(|pupil| !seen.insert(pupil.lookalike_key())) {
        Some(name) => bail!(
            "two pupils are called {name}; give each a name of their own, such as by an initial"
        ),
        None => Ok(()),
    }
}
