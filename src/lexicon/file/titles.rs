//! What teachers write above and below their lists.

const TELLING_WORDS: [&str; 10] = [
    "week",
    "unit",
    "lesson",
    "list",
    "words",
    "spelling",
    "spellings",
    "vocabulary",
    "homework",
    "test",
];
const MOST_WORDS: usize = 8;

/// Whether a line reads like `Week 3` or `Test on Friday`, in each of its cells.
pub(super) fn is_title(line: &str) -> bool {
    let cells: Vec<&str> =
        line.split(['\t', ',', ';']).map(str::trim).filter(|cell| !cell.is_empty()).collect();
    !cells.is_empty() && cells.into_iter().all(is_title_cell)
}

fn is_title_cell(cell: &str) -> bool {
    let mut parts = cell.split(|character: char| !character.is_alphanumeric());
    cell.starts_with(char::is_uppercase)
        && (2..=MOST_WORDS).contains(&cell.split_whitespace().count())
        && parts.any(|part| TELLING_WORDS.contains(&&*part.to_lowercase()))
}
