//! CSV as spreadsheets save it.

use std::io::Read;

use csv::{Reader, ReaderBuilder};

/// Titles and notes may stand above a header, so it is sought in this many rows.
pub(crate) const ROWS_SEARCHED: usize = 10;

/// Reads every row, whatever its length.
pub(crate) fn reader<R: Read>(input: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}
