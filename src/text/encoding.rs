//! Bytes as editors and spreadsheets save them.

use std::borrow::Cow;

/// UTF-8 where the bytes are valid as that, else Windows-1252.
pub(crate) fn utf8_or_western(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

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
    (start.contains(&0) || strays > 1 + sample.len() / 50).then_some("binary data")
}
