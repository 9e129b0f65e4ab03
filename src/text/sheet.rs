//! CSV as spreadsheets save it.

use std::io::{self, Read};

use csv::{Reader, ReaderBuilder};

/// Titles and notes may stand above a header, so it is sought in this many rows.
pub(crate) const ROWS_SEARCHED: usize = 10;

/// Reads every row, whatever its length.
pub(crate) fn reader<R: Read>(input: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// Fails once `left` bytes are read, so that an endless row cannot fill the memory.
pub(crate) struct LimitedReader<R> {
    input: R,
    pub left: usize,
    refusal: &'static str,
    latest_byte: Option<u8>,
    has_ended: bool,
}

impl<R> LimitedReader<R> {
    pub fn new(input: R, refusal: &'static str) -> Self {
        Self { input, left: 0, refusal, latest_byte: None, has_ended: false }
    }

    pub fn has_ended_with(&self, byte: u8) -> bool {
        self.has_ended && self.latest_byte == Some(byte)
    }
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.left = self.left.checked_sub(length).ok_or_else(|| io::Error::other(self.refusal))?;
        self.latest_byte = buffer[..length].last().copied().or(self.latest_byte);
        self.has_ended = length == 0;
        Ok(length)
    }
}
