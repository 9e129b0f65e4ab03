//! From a word file's bytes to its text.

use std::borrow::Cow;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};

use super::collector::Collector;
use crate::text::encoding::{binary_kind, utf8_or_western};

pub(super) fn decode<'a>(bytes: &'a [u8], collector: &mut Collector) -> Result<Cow<'a, str>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark_length..];
    if encoding != UTF_8 {
        let text = encoding.decode_without_bom_handling(bytes).0;
        ensure_text(text.as_bytes())?;
        return Ok(text);
    }
    ensure_text(bytes)?;
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text));
    }
    // Western words have a few accents each. Mostly high bytes mean Cyrillic, Greek or the like.
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    if high > bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count() {
        collector.doubt_encoding();
    }
    // Line by line, so that one line pasted from elsewhere spoils no other.
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    Ok(Cow::Owned(lines.map(utf8_or_western).collect()))
}

fn ensure_text(bytes: &[u8]) -> Result<()> {
    match binary_kind(bytes) {
        Some(kind) => bail!("it is {kind}, not plain text; save it as text or CSV in UTF-8"),
        None => Ok(()),
    }
}
