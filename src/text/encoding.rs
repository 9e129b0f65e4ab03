//! Bytes as editors and spreadsheets save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text in the encoding that a BOM or the user names, else UTF-8 if it is that, else
/// Windows-1252. Also whether it came to that last guess. A detector would misread short lists.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    named: Option<&'static Encoding>,
) -> (Cow<'a, str>, bool) {
    let usual = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, used, _) = named.unwrap_or_else(usual).decode(bytes);
    (text, named.is_none() && used == WINDOWS_1252)
}

pub(crate) const BINARY: &str = "binary data";

/// What a file holds, if its first bytes show that it is not plain text.
pub(crate) fn binary_kind(start: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 5] = [
        (b"PK\x03\x04", "an office document or archive"),
        (b"\xd0\xcf\x11\xe0", "an office document"),
        (b"%PDF-", "a PDF document"),
        (b"{\\rtf", "a rich text document"),
        (b"SQLite format 3\0", "a database"),
    ];
    if let Some((_, kind)) = SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Some(kind);
    }
    let sample = &start[..start.len().min(8192)];
    let is_stray =
        |byte: &&u8| byte.is_ascii_control() && !b"\t\n\x0b\x0c\r\x1a\x1b".contains(byte);
    let strays = sample.iter().filter(is_stray).count();
    (start.contains(&0) || strays > 1 + sample.len() / 50).then_some(BINARY)
}
