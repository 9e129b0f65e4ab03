//! Reads records from CSV, also after a spreadsheet has saved it again.

use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use csv::{ByteRecord, Reader, ReaderBuilder};

use super::cell::unguarded;
use super::csv_row::{CELL_END, Row, assemble};
use super::incoming::{Incoming, parse_id};
use super::{COLUMNS, OVER_THE_LIMIT, RECORD_LIMIT, at_line};
use crate::store::Spool;
use crate::text::encoding::utf8_or_western;
use crate::text::phrase::listed;

const REQUIRED: usize = 12;
/// Titles and notes may stand above the header.
const ROWS_SEARCHED: usize = 10;

/// `start` is the first part of `input`, in which the header is sought.
pub(super) fn read(
    start: &[u8],
    input: impl Read,
    mut accept: impl FnMut(Incoming) -> Result<()>,
) -> Result<()> {
    // A sorted sheet has a game's rows far apart, so they are brought together on disk.
    let rows = Header::find(start)?.spool_rows(input)?;
    let mut finish = |game: &[Vec<u8>]| {
        let mut rows: Vec<Row<'_>> =
            game.iter().map(|row| Row::from_spooled(row)).collect::<Result<_>>()?;
        let line = rows.first().map_or(0, |row| row.line);
        accept(assemble(&mut rows)?).with_context(|| at_line(line))
    };
    let (mut game, mut current) = (Vec::new(), None);
    rows.drain(|id, row| {
        if current.replace(id).is_some_and(|previous| previous != id) {
            finish(&std::mem::take(&mut game))?;
        }
        // Two exports pasted together repeat rows.
        if !game.iter().any(|other: &Vec<u8>| other[8..] == row[8..]) {
            game.push(row.to_vec());
        }
        let size: usize = game.iter().map(Vec::len).sum();
        ensure!(
            size <= RECORD_LIMIT,
            "{}: {OVER_THE_LIMIT}",
            at_line(Row::from_spooled(row)?.line)
        );
        Ok(())
    })?;
    if game.is_empty() { Ok(()) } else { finish(&game) }
}

struct Header {
    delimiter: u8,
    row: usize,
    /// Where each of [`COLUMNS`] is in the file.
    places: [Option<usize>; COLUMNS.len()],
}

impl Header {
    fn find(start: &[u8]) -> Result<Self> {
        let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
            let rows = reader(start, delimiter).into_byte_records().map_while(Result::ok);
            rows.take(ROWS_SEARCHED).enumerate().map(move |(row, cells)| {
                let places =
                    COLUMNS.map(|name| cells.iter().position(|cell| is_heading(cell, name)));
                Self { delimiter, row, places }
            })
        });
        match candidates.min_by_key(|header| header.missing().len()) {
            Some(header) if header.missing().is_empty() => Ok(header),
            Some(header) if header.missing().len() <= REQUIRED / 2 => {
                bail!("the CSV header lacks the column {}", listed(header.missing()))
            }
            _ => {
                bail!("it is not a wordplay export: it has neither JSON records nor the CSV header")
            }
        }
    }

    fn missing(&self) -> Vec<&'static str> {
        let columns = COLUMNS.into_iter().zip(self.places).take(REQUIRED);
        columns.filter(|(_, place)| place.is_none()).map(|(name, _)| name).collect()
    }

    /// Spools each row under its game's id: its line number, then its cells in the usual order.
    fn spool_rows(&self, input: impl Read) -> Result<Spool> {
        let mut spool = Spool::new()?;
        let mut rows = reader(Allowance { input, left: 0 }, self.delimiter);
        let (mut cells, mut spooled) = (ByteRecord::new(), Vec::new());
        for index in 0.. {
            rows.get_mut().left = 2 * RECORD_LIMIT;
            let has_row = rows.read_byte_record(&mut cells);
            // csv counts only LF, and stops short of the one in CRLF. A row's end is never behind.
            let line = cells
                .position()
                .map_or(0, csv::Position::line)
                .max(rows.position().line() - 1)
                .max(index as u64 + 1);
            if !has_row.with_context(|| at_line(line))? {
                break;
            }
            let cell = |column: usize| {
                self.places[column].and_then(|place| cells.get(place)).unwrap_or_default()
            };
            let is_blank = cells.iter().all(|cell| cell.trim_ascii().is_empty());
            if index <= self.row || is_blank || is_heading(cell(0), COLUMNS[0]) {
                continue;
            }
            let id = parse_id(utf8_or_western(cell(0)).trim()).with_context(|| at_line(line))?;
            spooled.clear();
            spooled.extend(line.to_le_bytes());
            for column in 0..COLUMNS.len() {
                spooled.extend(unguarded(utf8_or_western(cell(column)).trim()).as_bytes());
                spooled.push(CELL_END);
            }
            spool.push(0, id, &spooled)?;
        }
        Ok(spool)
    }
}

fn is_heading(cell: &[u8], name: &str) -> bool {
    let cell = cell.strip_prefix("\u{feff}".as_bytes()).unwrap_or(cell).trim_ascii();
    let plain = |byte: &u8| if *byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    cell.iter().map(plain).eq(name.bytes())
}

fn reader<R: Read>(input: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

/// Fails once `left` bytes are read, so that an endless row cannot fill the memory.
struct Allowance<R> {
    input: R,
    left: usize,
}

impl<R: Read> Read for Allowance<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.left =
            self.left.checked_sub(length).ok_or_else(|| io::Error::other(OVER_THE_LIMIT))?;
        Ok(length)
    }
}
