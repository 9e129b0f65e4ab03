//! A CSV cell in a spreadsheet: keeps it from being run as a formula, and reads its number.

use std::borrow::Cow;

const FORMULA_STARTS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

/// Some spreadsheets part cells at these in place of the comma, so what follows one is guarded too.
const OTHER_DELIMITERS: [char; 2] = [';', '\t'];

/// Whether a spreadsheet would run this part of a cell, after any leading apostrophes. A name such
/// as `'=x` is guarded too, so that [`unguarded`] gives it back whole.
fn needs_guard(part: &str, is_first: bool) -> bool {
    // Our quotes do not cover a later part, so a spreadsheet may strip its own quotes and spaces.
    let skipped: &[char] = if is_first { &['\''] } else { &['\'', '"', ' '] };
    part.trim_start_matches(skipped).starts_with(FORMULA_STARTS)
}

/// A quick answer for the usual cell, since an export checks every one.
fn is_plain(text: &str) -> bool {
    let has_plain_start =
        text.bytes().next().is_none_or(|byte| byte.is_ascii_alphanumeric() || byte == b'{');
    has_plain_start && !text.bytes().any(|byte| OTHER_DELIMITERS.contains(&byte.into()))
}

pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let mut cell = String::new();
    for (index, part) in text.split_inclusive(OTHER_DELIMITERS).enumerate() {
        if needs_guard(part, index == 0) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    Cow::Owned(cell)
}

pub(crate) fn unguarded(cell: &str) -> Cow<'_, str> {
    if is_plain(cell) {
        return Cow::Borrowed(cell);
    }
    let parts = cell.split_inclusive(OTHER_DELIMITERS).enumerate().map(|(index, part)| {
        part.strip_prefix('\'').filter(|rest| needs_guard(rest, index == 0)).unwrap_or(part)
    });
    Cow::Owned(parts.collect())
}

/// A number as a spreadsheet may have written it: `2.00`, `2,0` or `2E+00`.
pub(crate) fn as_number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assert, prop_assert_eq, proptest};

    use super::{guarded, unguarded};

    proptest! {
        #[test]
        fn no_part_is_a_formula_and_the_text_comes_back(text in "[a;\t'\" =+@-]{0,8}") {
            let cell = guarded(&text);
            for part in cell.split([';', '\t']) {
                prop_assert!(!part.starts_with(['=', '+', '@', '-']), "{cell:?}");
            }
            prop_assert_eq!(unguarded(&cell), text.as_str());
        }
    }
}
