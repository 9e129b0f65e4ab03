//! Reads records from a JSON array or from JSON Lines.
//!
//! serde_json can neither cap one element of an array nor say which line it began on, so this
//! finds each record's bounds, and leaves the record itself to serde_json.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use super::incoming::Incoming;
use super::{OVER_THE_LIMIT, RECORD_LIMIT, at_line};

pub(super) fn read(
    input: impl BufRead,
    mut accept: impl FnMut(Incoming) -> Result<()>,
) -> Result<()> {
    let mut scanner = Scanner { input, line: 1, record: Vec::new() };
    let mut take_record = |scanner: &mut Scanner<_>| {
        let line = scanner.line;
        scanner.record().and_then(&mut accept).with_context(|| at_line(line))
    };
    while let Some(sign) = scanner.peek()? {
        if sign != b'[' {
            take_record(&mut scanner)?;
            continue;
        }
        scanner.input.consume(1);
        let mut is_first = true;
        loop {
            match scanner.peek()? {
                Some(b']') => break scanner.input.consume(1),
                Some(_) if is_first => is_first = false,
                Some(b',') => scanner.input.consume(1),
                Some(_) => bail!("{}: a comma is missing between records", at_line(scanner.line)),
                None => bail!(
                    "{}: the array never ends, so the file was cut short",
                    at_line(scanner.line)
                ),
            }
            scanner.peek()?;
            take_record(&mut scanner)?;
        }
    }
    Ok(())
}

struct Scanner<R> {
    input: R,
    line: u64,
    record: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    /// Skips white space, and shows the byte after it.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first() {
                Some(&byte) if byte.is_ascii_whitespace() => self.line += u64::from(byte == b'\n'),
                next => return Ok(next.copied()),
            }
            self.input.consume(1);
        }
    }

    fn record(&mut self) -> Result<Incoming> {
        ensure!(self.peek()? == Some(b'{'), "a game record, which starts with {{, is missing");
        self.record.clear();
        let mut nesting = Nesting::default();
        while self.record.len() <= RECORD_LIMIT {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|&byte| nesting.closes_with(byte));
            let length = end.map_or(buffer.len(), |end| end + 1);
            self.record.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        self.line += self.record.iter().filter(|&&byte| byte == b'\n').count() as u64;
        // A broken record runs on into the next ones, and then its syntax is the real fault.
        let is_broken = || {
            serde_json::from_slice::<serde::de::IgnoredAny>(&self.record)
                .is_err_and(|error| error.is_syntax())
        };
        ensure!(self.record.len() <= RECORD_LIMIT || is_broken(), OVER_THE_LIMIT);
        Incoming::from_json(&self.record)
    }
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    after_backslash: bool,
}

impl Nesting {
    /// Follows one byte, and says whether it closes the outermost object.
    fn closes_with(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.after_backslash => self.after_backslash = false,
            b'"' => self.in_string = !self.in_string,
            b'\\' => self.after_backslash = self.in_string,
            b'{' if !self.in_string => self.depth += 1,
            b'}' if !self.in_string => self.depth -= 1,
            _ => {}
        }
        self.depth == 0
    }
}
