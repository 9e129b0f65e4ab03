//! Finds the groups of a list, and their headings.

use super::grid::{Row, is_capitalised};
use super::headings::is_among;
use crate::words::Familiarity;

const USUAL_HEADINGS: &str = "nouns|verbs|adjectives|adverbs|prepositions|pronouns|phrases|\
    animals|pets|birds|colours|colors|shapes|numbers|days|months|seasons|weather|food|drinks|fruit|\
    fruits|vegetables|clothes|family|jobs|sports|transport|places|countries|easy|medium|hard|core|\
    challenge|extension|bonus";

/// With fewer entries under each, words may stand out by chance, as in `Earth, moon, Sun, star`.
const SMALLEST_GROUP: usize = 3;
const SMALLEST_UNDER_A_USUAL_HEADING: usize = 2;

/// A shorter row in capitals may be an abbreviation, such as `DNA`.
const LONGEST_ABBREVIATION: usize = 5;

/// Whether blank lines part several groups, in which only the first rows have a capital.
pub(super) fn have_capitalised_heads(rows: &[Row<'_>]) -> bool {
    let groups = rows.chunk_by(|above, row| above.index + 1 == row.index);
    // A title may stand alone above the groups.
    let groups: Vec<_> = groups.skip_while(|group| group.len() == 1).collect();
    let has_capital = |row: &Row<'_>| is_capitalised(row.first_text());
    let is_headed = |group: &&[Row<'_>]| match group {
        [heading, entries @ ..] => {
            has_capital(heading) && !entries.is_empty() && !entries.iter().any(has_capital)
        }
        [] => false,
    };
    groups.len() > 1 && groups.iter().all(is_headed)
}

/// The indexes of the rows that head groups, where no blank line need part them. They all stand out
/// in one way, and the first row is one.
pub(super) fn headings(rows: &[Row<'_>], is_in_lower_case: bool) -> Vec<usize> {
    let has_needless_capital = |text: &str| is_in_lower_case && is_english_with_a_capital(text);
    let has_word_in_capitals = rows.iter().any(|row| is_word_in_capitals(row.first_text()));
    marked_by(rows, SMALLEST_GROUP, |text| has_word_in_capitals && is_in_capitals(text))
        .or_else(|| marked_by(rows, SMALLEST_GROUP, has_needless_capital))
        .or_else(|| marked_by(rows, SMALLEST_UNDER_A_USUAL_HEADING, is_usual_heading))
        .unwrap_or_default()
}

fn marked_by(
    rows: &[Row<'_>],
    smallest_group: usize,
    looks_like_one: impl Fn(&str) -> bool,
) -> Option<Vec<usize>> {
    let is_heading = |row: &Row<'_>| !row.is_parted() && looks_like_one(row.first_text());
    if !is_heading(rows.first()?) {
        return None;
    }
    let groups: Vec<_> = rows.chunk_by(|_, below| !is_heading(below)).collect();
    let are_groups = groups.len() > 1 && groups.iter().all(|group| group.len() > smallest_group);
    are_groups.then(|| groups.iter().map(|group| group[0].index).collect())
}

fn is_in_capitals(text: &str) -> bool {
    is_capitalised(text) && !text.contains(char::is_lowercase)
}

fn is_word_in_capitals(text: &str) -> bool {
    is_in_capitals(text)
        && (text.chars().count() > LONGEST_ABBREVIATION || is_english_with_a_capital(text))
}

/// The dictionary has no names, so this is false for `London` and for German nouns.
fn is_english_with_a_capital(text: &str) -> bool {
    let is_familiar = |word| Familiarity::of(word) == Some(Familiarity::Familiar);
    is_capitalised(text) && text.to_lowercase().split(' ').all(is_familiar)
}

fn is_usual_heading(text: &str) -> bool {
    is_capitalised(text) && is_among(&text.to_lowercase(), USUAL_HEADINGS)
}
