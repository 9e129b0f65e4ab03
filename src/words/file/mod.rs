//! Reads word files and rosters as people save them, in three steps:
//!
//! 1. Every format gives rows of cells, a `Grid`. `table` parts typed lines where they have a separator.
//! 2. `layout` looks at the first rows, and decides what is a title, a word and a clue.
//! 3. `entries` applies that to every row, and the result is a [`Reading`].

mod anki;
mod columns;
mod entries;
mod forms;
mod grid;
mod groups;
mod headings;
mod json;
mod kvtml;
mod layout;
mod office;
mod options;
mod reading;
pub(crate) mod roster;
mod separator;
mod sheets;
mod stacked;
mod table;
mod text;
mod titles;
mod xml;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;

use crate::text::encoding::{BINARY, binary_kind, decode};
use crate::text::quoted;
use layout::{Layout, Plan};
pub(crate) use options::{Choice, Column, Options, Shape};
use reading::Collector;
pub(crate) use reading::{LeftOut, Reading, Remark};
use table::{Kind, Table};

/// Ten times the largest word game's dictionary is 20 MB.
const LIMIT_MIB: u64 = 32;

pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The bytes of a file, which may be a pipe and so can be read only once.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.is_dir(), "it is a folder; name a file in it");
    load_from(File::open(path).map_err(|error| anyhow!("{error}; check the name and its folder"))?)
}

/// A pipe or a device may never end.
pub(crate) fn load_from(input: impl Read) -> Result<Vec<u8>> {
    const LIMIT: u64 = LIMIT_MIB << 20;
    let mut bytes = Vec::new();
    input.take(LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LIMIT,
        "it is larger than the limit of {LIMIT_MIB} MiB; use a shorter list"
    );
    Ok(bytes)
}

pub(crate) fn read(bytes: &[u8], extension: &str, options: &Options) -> Result<Reading> {
    if office::is_archive(bytes) {
        return read_office(bytes, options);
    }
    ensure!(options.sheet.is_none(), "it is no workbook, so it has no sheets; leave out --sheet");
    let (text, guessed_encoding) = text_of(bytes, options.encoding)?;
    Ok(Reading { guessed_encoding, ..read_table(table_of(&text, extension, options)?, options)? })
}

fn table_of(text: &str, extension: &str, options: &Options) -> Result<Table> {
    let fields = if let Some(json) = json::find(text) {
        json::rows(json, options)?
    } else if xml::is_xml(text) {
        kvtml::rows(text, options)?
    } else if anki::is_export(text) {
        anki::rows(text, options)?
    } else if let Some(words) = text::hunspell(text, extension).filter(|_| !options.names_cards()) {
        words
    } else {
        let kind = if matches!(extension, "csv" | "tsv") { Kind::Sheet } else { Kind::Text };
        return Table::of_text(text, kind, options);
    };
    Ok(Table::new(fields, Kind::Fields))
}

fn read_table(table: Table, options: &Options) -> Result<Reading> {
    let layout = Layout::of(&table, options)?;
    let has_guessed_columns = !layout.is_sure && layout.plan != Plan::Words;
    let mut list = Collector::default();
    list.refuses_punctuation = table.grid.is_long() && !options.phrases;
    entries::read(&table, &layout, options, &mut list);
    // Sorting a long list takes as much memory again.
    drop(table);
    Ok(Reading { has_guessed_columns, ..list.finish(options)? })
}

/// Reads the sheet that was named, else the first that has words.
fn read_office(bytes: &[u8], options: &Options) -> Result<Reading> {
    let sheets = office::sheets(bytes)?;
    let mut first_failure = None;
    for (index, sheet) in sheets::candidates(&sheets, options.sheet.as_ref())? {
        let read =
            Table::of_office(&sheet.grid, options).and_then(|table| read_table(table, options));
        match read {
            // A document is one sheet with no name.
            _ if sheet.name.is_empty() => return read,
            Ok(mut reading) => {
                reading.sheet = options.sheet.is_none().then(|| sheet.name.clone());
                let others = sheets
                    .iter()
                    .enumerate()
                    .filter(|&(other, sheet)| other != index && !sheets::is_cover(sheet));
                reading
                    .choices
                    .extend(others.map(|(other, sheet)| Choice::Sheet(other, sheet.name.clone())));
                return Ok(reading);
            }
            Err(_) if first_failure.is_some() => {}
            Err(error) => {
                first_failure = Some(error.context(format!("in the sheet {}", quoted(&sheet.name))))
            }
        }
    }
    Err(first_failure.context("it has no usable word")?)
}

/// The one place where a file's bytes become text. If the encoding was a guess, it also returns a
/// word that shows whether that was right.
fn text_of<'a>(
    bytes: &'a [u8],
    encoding: Option<&'static Encoding>,
) -> Result<(Cow<'a, str>, Option<String>)> {
    let (text, is_guessed) = decode(bytes, encoding);
    // A signature is in the bytes, and a wrong guess would hide it.
    match binary_kind(if is_guessed { bytes } else { text.as_bytes() }) {
        Some(BINARY) if encoding.is_none() => {
            // In UTF-16, a line end or a Latin letter has its zero byte first or last.
            let is_big_endian =
                bytes.iter().position(|&byte| byte == 0).is_some_and(|at| at % 2 == 0);
            let label = if is_big_endian { "utf-16be" } else { "utf-16le" };
            bail!("it is {BINARY}, not plain text; if it is text in UTF-16, add --encoding {label}")
        }
        Some(kind) => bail!("it is {kind}, not plain text; save it as text, CSV, .xlsx or .docx"),
        None if is_guessed => {
            let mut words = text.split(|sign: char| sign.is_ascii() && !sign.is_ascii_alphabetic());
            let example = words.find(|word| !word.is_ascii()).map(quoted);
            Ok((text, example))
        }
        None => Ok((text, None)),
    }
}

#[cfg(test)]
mod tests;
