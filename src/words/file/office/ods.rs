//! OpenDocument's workbooks.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::Sheet;
use super::budget::Budget;
use super::worksheet::Worksheet;
use crate::words::file::xml::{Content, Element, Parser};

/// More spaces in a row than this say nothing more, and a file may ask for billions.
const MOST_SPACES: usize = 8;

pub(super) fn sheets(content: &str) -> Result<Vec<Sheet>> {
    let (mut xml, root) = Parser::open(content)?;
    let mut book = Workbook::default();
    book.read(&mut xml, &root)?;
    ensure!(
        !book.sheets.is_empty(),
        "it is an office document with no table; save it as text or .docx"
    );
    Ok(book.sheets)
}

#[derive(Default)]
struct Workbook {
    sheets: Vec<Sheet>,
    styles_of_hidden_sheets: HashSet<String>,
    budget: Budget,
}

impl Workbook {
    fn read(&mut self, xml: &mut Parser<'_>, element: &Element<'_>) -> Result<()> {
        match element.name() {
            "style" => {
                let name = element.attribute("name");
                while let Some(child) = xml.child(element)? {
                    if child.name() == "table-properties" && child.flag("display") == Some(false) {
                        self.styles_of_hidden_sheets.insert(name);
                        break;
                    }
                }
            }
            "table" if self.styles_of_hidden_sheets.contains(&element.attribute("style-name")) => {}
            "table" => {
                let mut table = Table { sheet: Worksheet::new(&mut self.budget), columns: 0 };
                table.read(xml, element, false)?;
                self.sheets.push(table.sheet.finish(element.attribute("name"))?);
            }
            // These keep copies of other files' tables.
            "dde-links" => {}
            _ => {
                while let Some(child) = xml.child(element)? {
                    self.read(xml, &child)?;
                }
            }
        }
        Ok(())
    }
}

struct Table<'a> {
    sheet: Worksheet<'a>,
    /// How many have been declared so far.
    columns: usize,
}

impl Table<'_> {
    /// Reads the columns and rows of a table, or of a group in it, which may be folded away.
    fn read(&mut self, xml: &mut Parser<'_>, group: &Element<'_>, is_folded: bool) -> Result<()> {
        while let Some(child) = xml.child(group)? {
            let is_hidden = is_folded
                || matches!(child.attribute("visibility").as_str(), "collapse" | "filter");
            match child.name() {
                "table-column" => {
                    let end = self.columns.saturating_add(column_copies(&child));
                    if is_hidden {
                        self.sheet.hide_columns(self.columns..end)?;
                    }
                    self.columns = end;
                }
                "table-row" if !is_hidden => self.read_row(xml, &child)?,
                "table-columns"
                | "table-header-columns"
                | "table-column-group"
                | "table-rows"
                | "table-header-rows"
                | "table-row-group" => {
                    self.read(xml, &child, is_folded || child.flag("display") == Some(false))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_row(&mut self, xml: &mut Parser<'_>, row: &Element<'_>) -> Result<()> {
        let mut start = 0_usize;
        while let Some(cell) = xml.child(row)? {
            let end = start.saturating_add(column_copies(&cell));
            // The other kind is covered by a merged cell.
            let text =
                if cell.name() == "table-cell" { cell_text(xml, &cell)? } else { String::new() };
            if !text.is_empty() {
                for column in start..end {
                    self.sheet.set_cell(column, &text)?;
                }
            }
            start = end;
        }
        self.sheet.end_row(row.number("number-rows-repeated").unwrap_or(1))
    }
}

fn column_copies(element: &Element<'_>) -> usize {
    element.number("number-columns-repeated").unwrap_or(1)
}

fn cell_text(xml: &mut Parser<'_>, cell: &Element<'_>) -> Result<String> {
    // LibreOffice tells an error by a second attribute of this name.
    match cell.attributes("value-type").last().as_deref() {
        Some("error") => return Ok(String::new()),
        // The word that was typed, and not its translation.
        Some("boolean") => return Ok(cell.attribute("boolean-value")),
        // In digits, so that the name of a month is never taken for a word.
        Some("date") => {
            return Ok(cell.attribute("date-value").chars().take_while(|&c| c != 'T').collect());
        }
        _ => {}
    }
    let mut text = String::new();
    add_paragraphs(xml, cell, &mut text)?;
    if text.is_empty() {
        // A program may write the value alone.
        text = cell.attribute("string-value") + &cell.attribute("value");
    }
    Ok(text)
}

/// Comments, pictures and shapes have paragraphs too, but they only float above the cell.
fn add_paragraphs(xml: &mut Parser<'_>, parent: &Element<'_>, text: &mut String) -> Result<()> {
    while let Some(child) = xml.child(parent)? {
        match child.name() {
            "p" | "h" => {
                add_spans(xml, &child, text)?;
                text.push('\n');
            }
            "list" | "list-item" => add_paragraphs(xml, &child, text)?,
            _ => {}
        }
    }
    Ok(())
}

fn add_spans(xml: &mut Parser<'_>, parent: &Element<'_>, text: &mut String) -> Result<()> {
    while let Some(content) = xml.content(parent)? {
        match content {
            Content::Text(piece) => add_collapsed(&piece, text),
            Content::Element(child) => match child.name() {
                "s" => *text += &" ".repeat(child.number("c").unwrap_or(1).min(MOST_SPACES)),
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                // A paragraph within a paragraph belongs to a shape.
                "p" | "frame" | "annotation" | "note" | "ruby-text" => {}
                _ => add_spans(xml, &child, text)?,
            },
        }
    }
    Ok(())
}

/// As in HTML, a run of white space in the markup shows as one space.
fn add_collapsed(piece: &str, text: &mut String) {
    for character in piece.chars() {
        if !character.is_ascii_whitespace() {
            text.push(character);
        } else if !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
    }
}
