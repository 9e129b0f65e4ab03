//! Workbooks: .xlsx and .ods.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, bail, ensure};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::collector::Collector;
use super::layout::{Form, Layout};
use super::rows::{self, MOST_CELLS, Separator};
use super::xml::{self, Node};
use super::{Options, WordFile, XML_LIMIT_MIB, table};
use crate::text::quoted;

const LIMIT: u64 = XML_LIMIT_MIB << 20;
/// What an .ods cell takes in memory, empty or not, is about ten times this.
const BYTES_A_CELL: u64 = 8;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Reads the first sheet that has words.
pub(super) fn read(bytes: &[u8], options: &Options) -> Result<WordFile> {
    let mut first_failure = None;
    let mut words = None;
    each_sheet(bytes, |name, text| {
        match Collector::gather(options, |collector| read_sheet(name, text, collector)) {
            Ok(collector) if collector.has_words() => {
                // A line or two in one column is likely a cover, unless no other sheet has words.
                let is_cover = !text.contains('\t') && text.trim().lines().nth(2).is_none();
                if words.is_none() || !is_cover {
                    words = Some(collector.finish());
                }
                return is_cover;
            }
            Ok(_) => {}
            Err(error) => {
                _ = first_failure
                    .get_or_insert(error.context(format!("in the sheet {}", quoted(name))))
            }
        }
        true
    })?;
    words.unwrap_or_else(|| {
        Err(first_failure.unwrap_or(anyhow!("none of its sheets has a usable word")))
    })
}

fn read_sheet(name: &str, text: &str, collector: &mut Collector) -> Result<()> {
    match Layout::find(text, Form::Workbook, collector)? {
        Some(layout) => table::read(text, &layout, collector)?,
        None => {
            for row in rows::of(text, Separator::TAB) {
                let row = row?;
                let cells = row
                    .cells
                    .iter()
                    .filter(|cell| cell.contains(char::is_alphabetic) && row.has_content());
                cells.for_each(|cell| collector.add(cell, None));
            }
        }
    }
    collector.read_as = Some(format!("the sheet {}", quoted(name)));
    Ok(())
}

/// Passes each visible sheet's name and its cells, parted by tabs, to `visit`, while that is true.
fn each_sheet(bytes: &[u8], mut visit: impl FnMut(&str, &str) -> bool) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let sizes = unpacked_sizes(&mut archive)?;
    // Every cell that is read counts, since many may share one long text, even a blank one.
    let mut text_left = LIMIT;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        let unpacked = Cell::new(0);
        let metered = MeteredArchive { bytes: Cursor::new(bytes), sizes, unpacked: &unpacked };
        let mut book = Xlsx::new(metered).map_err(broken)?;
        unpacked.set(0);
        for name in visible_sheets(&book) {
            // A range would take memory for every empty cell between two that are far apart.
            let mut cells = book.worksheet_cells_reader(&name).map_err(broken)?;
            ensure!(unpacked.get() <= LIMIT, too_large());
            let mut sheet = SheetText::default();
            while let Some(cell) = cells.next_cell().map_err(broken)? {
                let (row, column) = cell.get_position();
                let value = cell.get_value().clone().into();
                sheet.add(row as usize, column as usize, &value, &mut text_left)?;
            }
            if !visit(&name, &sheet.text) {
                break;
            }
        }
    } else if let Ok(content) = archive.by_name("content.xml") {
        check_repeats(&io::read_to_string(content)?)?;
        let mut book = Ods::new(Cursor::new(bytes)).map_err(broken)?;
        for name in visible_sheets(&book) {
            let range = book.worksheet_range(&name).map_err(broken)?;
            spend(&mut text_left, range.width() * range.height())?;
            let left = range.start().map_or(0, |(_, column)| column as usize);
            let mut sheet = SheetText::default();
            for (row, column, value) in range.used_cells() {
                sheet.add(row, left + column, value, &mut text_left)?;
            }
            if !visit(&name, &sheet.text) {
                break;
            }
        }
    } else {
        bail!(
            "it is an office document or archive, but no workbook; save it as text, CSV or .xlsx"
        );
    }
    Ok(())
}

fn visible_sheets<R: Read + Seek>(book: &impl Reader<R>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    sheets.map(|sheet| sheet.name.clone()).collect()
}

fn broken(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("it is a damaged office document or archive ({error})")
}

fn too_large() -> String {
    format!("once unpacked, it is larger than the limit of {XML_LIMIT_MIB} MiB")
}

fn spend(left: &mut u64, bytes: usize) -> Result<()> {
    *left = left.checked_sub(bytes as u64).with_context(too_large)?;
    Ok(())
}

/// Each part's size, by where its data starts. The stated sizes may be false, so this unpacks all.
fn unpacked_sizes(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<HashMap<u64, u64>> {
    const UNREADABLE: &str = "it is a damaged or locked office document or archive";
    let mut sizes = HashMap::new();
    let mut left = LIMIT;
    for index in 0..archive.len() {
        let part = archive.by_index(index).context(UNREADABLE)?;
        let start = part.data_start().context(UNREADABLE)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).context(UNREADABLE)?;
        spend(&mut left, size as usize)?;
        sizes.insert(start, size);
    }
    Ok(sizes)
}

/// Adds up the parts that are opened, each time that they are, since many sheets may name one part.
struct MeteredArchive<'a> {
    bytes: Cursor<&'a [u8]>,
    sizes: HashMap<u64, u64>,
    unpacked: &'a Cell<u64>,
}

impl Read for MeteredArchive<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(size) = self.sizes.get(&self.bytes.position()) {
            self.unpacked.set(self.unpacked.get() + size);
        }
        self.bytes.read(buffer)
    }
}

impl Seek for MeteredArchive<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// In .ods a few bytes can repeat a cell a billion times, and the reader would hold them all.
fn check_repeats(content: &str) -> Result<()> {
    let (mut rows, mut columns, mut times, mut width) = (0_u64, 0_u64, (1, 1), 0);
    let (mut size, mut area) = (0_u64, 0);
    xml::walk(content, |path, node| {
        // The bytes that this node puts in a cell. Empty cells after the last filled one cost nothing.
        let mut filled = None;
        match (path.last().map_or("", String::as_str), node) {
            (name, Node::Open(element)) => {
                let attribute = |key| element.try_get_attribute(key).ok().flatten();
                let count =
                    |key| attribute(key).and_then(|found| found.value.parse().ok()).unwrap_or(1);
                if name == "table-row" {
                    times.0 = count("table:number-rows-repeated");
                    (rows, columns) = (rows.saturating_add(times.0), 0);
                } else if name.ends_with("table-cell") {
                    times.1 = count("table:number-columns-repeated");
                    columns = columns.saturating_add(times.1);
                    let attributes = element.attributes_raw();
                    filled = (attributes.contains("value") || attributes.contains("formula"))
                        .then_some(attributes.len() as u64 / 8);
                } else if name == "s" {
                    filled = Some(count("text:c"));
                }
            }
            ("table", Node::Close) => {
                (rows, width, size, area) = (0, 0, size.saturating_add(area), 0)
            }
            (_, Node::Text(text)) if path.iter().any(|name| name == "p") => {
                filled = Some(text.len() as u64)
            }
            _ => {}
        }
        if let Some(bytes) = filled {
            width = width.max(columns);
            area = rows.saturating_mul(width).saturating_mul(BYTES_A_CELL);
            size = size.saturating_add(bytes.saturating_mul(times.0).saturating_mul(times.1));
        }
        ensure!(size.saturating_add(area) <= LIMIT, too_large());
        Ok(())
    })
}

/// A sheet as text, built from its cells in reading order.
#[derive(Default)]
struct SheetText {
    text: String,
    row: usize,
    column: usize,
}

impl SheetText {
    fn add(&mut self, row: usize, column: usize, value: &Data, left: &mut u64) -> Result<()> {
        let cell = value.to_string();
        spend(left, cell.len())?;
        if cell.trim().is_empty() || column >= MOST_CELLS {
            return Ok(());
        }
        if row != self.row {
            self.text.push('\n');
            (self.row, self.column) = (row, 0);
        }
        let tabs = column.saturating_sub(self.column);
        spend(left, tabs)?;
        self.text.extend(std::iter::repeat_n('\t', tabs));
        self.column = column;
        match cell.contains(['"', '\t', '\n', '\r']) {
            true => self.text.extend(["\"", &cell.replace('"', "\"\""), "\""]),
            false => self.text += &cell,
        }
        Ok(())
    }
}
