//! Keeps a CSV cell from being run as a formula by a spreadsheet.

use std::borrow::Cow;

/// Looks past apostrophes, so that a name such as `'=x` also comes back as it was.
fn needs_guard(text: &str) -> bool {
    // An export asks this of every cell, and nearly all begin so.
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let characters = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];
    text.trim_start_matches('\'').starts_with(characters)
}

pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
