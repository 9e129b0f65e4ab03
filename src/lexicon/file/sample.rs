//! The first rows of a text, and the separator that parts them.

use std::cmp::Reverse;

use super::rows::{self, Row, Separator};

pub(super) const MOST_TITLES: usize = 3;

/// The start of a text as rows.
pub(super) struct Sample<'a> {
    pub separator: Separator,
    pub rows: Vec<Row<'a>>,
}

impl<'a> Sample<'a> {
    pub fn new(start: &'a str, separator: Separator) -> Self {
        Self {
            separator,
            rows: rows::of(start, separator).map_while(Result::ok).take(1000).collect(),
        }
    }

    /// A tab if nearly every line has one, else the separator that most often comes first.
    pub fn of_usual_separator(start: &'a str, allowed: &[Separator]) -> Option<Self> {
        let lines = start.split(['\n', '\r']).filter(|line| !line.starts_with('#')).take(2000);
        let firsts: Vec<Separator> = lines
            .filter_map(|line| {
                // A part of speech in brackets may hold a comma.
                let is_outside = |before: &str| {
                    before.rfind(['(', ')']).is_none_or(|bracket| line[bracket..].starts_with(')'))
                };
                let places = Separator::ALL.into_iter().filter_map(|separator| {
                    let (before, _) = separator.split_once(line)?;
                    is_outside(before).then_some((before.len(), separator))
                });
                places.min_by_key(|&(at, _)| at).map(|(_, separator)| separator)
            })
            .collect();
        let times_first =
            |separator: &Separator| firsts.iter().filter(|first| *first == separator).count();
        let mut separators: Vec<_> =
            allowed.iter().copied().filter(|separator| times_first(separator) > 0).collect();
        separators.sort_by_key(|separator| Reverse(times_first(separator)));
        let tab = start.contains('\t').then_some(Separator::TAB);
        tab.into_iter()
            .chain(separators)
            .map(|separator| Self::new(start, separator))
            .find(Self::is_table)
    }

    pub fn is_table(&self) -> bool {
        let rows = self.rows[self.titles()..].iter().filter(|row| row.has_content());
        let parted = rows.clone().filter(|row| Self::is_parted(row)).count();
        parted > 0 && 4 * parted >= 3 * rows.count()
    }

    fn is_parted(row: &Row<'_>) -> bool {
        row.has_content()
            && row.cells.iter().filter(|cell| !cell.trim().is_empty()).nth(1).is_some()
    }

    /// How many rows stand above the first with two cells, if few enough to be titles.
    pub fn titles(&self) -> usize {
        let above = self.rows.iter().position(Self::is_parted).unwrap_or_default();
        let titles = self.rows[..above].iter().filter(|row| row.has_content()).count();
        let parted = self.rows.iter().filter(|row| Self::is_parted(row)).count();
        if titles <= MOST_TITLES && titles < parted { above } else { 0 }
    }
}
