//! Writes games as CSV, JSON or JSON Lines, one at a time.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use csv::ByteRecord;
use uuid::Uuid;

use super::{COLUMNS, NO_SERIES, exact_player};
use crate::record::{FORMAT, Record, StoredGame};
use crate::text::cell::guarded;
use crate::time::Timestamp;

const BUFFER: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    Csv,
    Json,
    Jsonl,
}

pub(crate) struct Exporter<'a> {
    sink: Sink<'a>,
    /// Game numbers mean something only in this database, so `history` has them and `export` does not.
    has_numbers: bool,
    count: u64,
}

enum Sink<'a> {
    Csv(Box<CsvSink<'a>>),
    Json { out: BufWriter<&'a mut dyn Write>, is_array: bool },
}

impl<'a> Exporter<'a> {
    pub fn new(out: &'a mut dyn Write, format: RecordFormat, has_numbers: bool) -> Result<Self> {
        let sink = match format {
            RecordFormat::Csv => Sink::Csv(Box::new(CsvSink::new(out, has_numbers)?)),
            _ => Sink::Json {
                out: BufWriter::with_capacity(BUFFER, out),
                is_array: format == RecordFormat::Json,
            },
        };
        Ok(Self { sink, has_numbers, count: 0 })
    }

    pub fn write(&mut self, game: &StoredGame) -> Result<()> {
        self.count += 1;
        match &mut self.sink {
            Sink::Csv(csv) => csv.write(&game.record, self.has_numbers.then_some(game.number)),
            Sink::Json { out, is_array } => {
                if *is_array {
                    out.write_all(if self.count == 1 { b"[\n" } else { b",\n" })?;
                }
                let written = if self.has_numbers {
                    serde_json::to_writer(&mut *out, game)
                } else {
                    serde_json::to_writer(&mut *out, &game.record)
                };
                // A closed pipe is told by its I/O error.
                written.map_err(io::Error::from)?;
                if !*is_array {
                    out.write_all(b"\n")?;
                }
                Ok(())
            }
        }
    }

    /// Returns how many games were written.
    pub fn finish(self) -> Result<u64> {
        match self.sink {
            Sink::Csv(mut csv) => csv.writer.flush()?,
            Sink::Json { mut out, is_array } => {
                if is_array {
                    out.write_all(if self.count == 0 { b"[]\n" } else { b"\n]\n" })?;
                }
                out.flush()?;
            }
        }
        Ok(self.count)
    }
}

struct CsvSink<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    row: ByteRecord,
}

impl<'a> CsvSink<'a> {
    fn new(out: &'a mut dyn Write, has_numbers: bool) -> Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(BUFFER).from_writer(out);
        writer
            .write_record(COLUMNS.into_iter().chain(has_numbers.then_some("number")))
            .map_err(as_io)?;
        Ok(Self { writer, row: ByteRecord::new() })
    }

    fn write(&mut self, record: &Record, number: Option<i64>) -> Result<()> {
        let setup = &record.setup;
        let in_match =
            record.in_match().as_ref().map(serde_json::to_string).transpose()?.unwrap_or_default();
        let series = record.series_field().as_ref().map(serde_json::to_string).transpose()?;
        let row = &mut self.row;
        row.clear();
        push_own(row, record.id.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
        push_own(row, setup.game().name);
        push_own(row, record.started_at.as_str());
        push_own(row, record.finished_at.as_ref().map_or("", Timestamp::as_str));
        push_text(row, &setup.source.label());
        push_text(row, record.word_if_finished().unwrap_or_default());
        push_text(row, &record.moves);
        let shared_cells = row.len();
        let (mut seats, mut format) = (itoa::Buffer::new(), itoa::Buffer::new());
        // Only the digest can be any text. The JSON holds numbers, ids and fixed words.
        let after_the_seat = [
            seats.format(record.seats.len()),
            setup.rules_json().get(),
            &guarded(setup.digest.as_deref().unwrap_or_default()),
            format.format(FORMAT),
            &in_match,
            if setup.is_seeded { "true" } else { "false" },
            if setup.is_clued { "true" } else { "false" },
        ];
        for (index, seat) in record.seats.iter().enumerate() {
            let name = seat.name.as_ref().map_or("", |name| name.as_str());
            row.truncate(shared_cells);
            push_number(row, index + 1);
            push_text(row, name);
            push_own(row, seat.score.result.map_or("", |result| result.label()));
            match seat.score.place {
                Some(place) => push_number(row, place),
                None => push_own(row, ""),
            }
            push_number(row, seat.score.incorrect);
            row.extend(after_the_seat);
            push_text(row, &exact_player::cell(name));
            push_own(row, series.as_deref().unwrap_or(NO_SERIES));
            if let Some(number) = number {
                push_number(row, number);
            }
            self.writer.write_byte_record(row).map_err(as_io)?;
        }
        Ok(())
    }
}

fn push_text(row: &mut ByteRecord, text: &str) {
    row.push_field(guarded(text).as_bytes());
}

/// For text whose form the program fixes, and which so can be no formula.
fn push_own(row: &mut ByteRecord, text: &str) {
    row.push_field(text.as_bytes());
}

fn push_number(row: &mut ByteRecord, number: impl itoa::Integer) {
    push_own(row, itoa::Buffer::new().format(number));
}

/// Keeps the kind of an I/O error, which csv's own conversion loses. A closed pipe is told by it.
fn as_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
