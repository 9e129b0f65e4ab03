//! Excel's workbooks (ECMA-376, part 1, section 18).

mod numbers;
mod strings;

use anyhow::Result;

use super::Sheet;
use super::budget::Budget;
use super::package::{Package, damaged};
use super::worksheet::Worksheet;
use crate::words::file::xml::{self, Element, Parser};
use numbers::Formats;
use strings::SharedStrings;

/// `workbook` is the text of the part called `main`.
pub(super) fn sheets(package: &mut Package<'_>, main: &str, workbook: &str) -> Result<Vec<Sheet>> {
    let mut budget = Budget::default();
    let mut visible = Vec::new();
    let mut counts_from_1904 = false;
    xml::each_element(workbook, |parent, element| match (parent, element.name()) {
        ("workbook", "workbookPr") => counts_from_1904 = element.flag("date1904") == Some(true),
        ("sheets", "sheet") => {
            let id = element.attribute("id");
            if !id.is_empty() && matches!(element.attribute("state").as_str(), "" | "visible") {
                visible.push((element.attribute("name"), id));
            }
        }
        _ => {}
    })?;

    let links = package.links(main)?;
    let strings = links.of_kind("sharedStrings").or(Some("xl/sharedStrings.xml"));
    let strings = SharedStrings::read(package.read_optional(strings)?.as_deref())?;
    let styles = package.read_optional(links.of_kind("styles"))?;
    let values = Values { strings, formats: Formats::read(styles.as_deref(), counts_from_1904)? };

    let mut sheets = Vec::new();
    for (name, id) in visible {
        let link = links.get(&id).ok_or_else(|| damaged("a sheet is missing"))?;
        // The others are charts and macros.
        if link.kind == "worksheet" {
            let mut sheet = Worksheet::new(&mut budget);
            read_sheet(&package.read(&link.target)?, &values, &mut sheet)?;
            sheets.push(sheet.finish(name)?);
        }
    }
    Ok(sheets)
}

fn read_sheet(text: &str, values: &Values, sheet: &mut Worksheet<'_>) -> Result<()> {
    let (mut xml, root) = Parser::open(text)?;
    let mut next_row = 1_usize;
    while let Some(section) = xml.child(&root)? {
        while let Some(child) = xml.child(&section)? {
            let is_hidden = child.flag("hidden") == Some(true);
            match (section.name(), child.name()) {
                ("cols", "col") if is_hidden => {
                    let first = child.number::<usize>("min").unwrap_or(1).saturating_sub(1);
                    sheet.hide_columns(first..child.number("max").unwrap_or(0))?;
                }
                ("sheetData", "row") => {
                    let row = child.number("r").unwrap_or(next_row);
                    if row > next_row {
                        sheet.add_blank_row();
                    }
                    next_row = row.saturating_add(1);
                    // A filter hides its rows in the same way.
                    if !is_hidden {
                        read_row(&mut xml, &child, values, sheet)?;
                    }
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn read_row(
    xml: &mut Parser<'_>,
    row: &Element<'_>,
    values: &Values,
    sheet: &mut Worksheet<'_>,
) -> Result<()> {
    let mut next_column = 0;
    while let Some(cell) = xml.child(row)? {
        let column = column_of(&cell.attribute("r")).unwrap_or(next_column);
        sheet.set_cell(column, &values.of_cell(xml, &cell)?)?;
        next_column = column.saturating_add(1);
    }
    sheet.end_row(1)
}

/// `C7` is in column 2.
fn column_of(reference: &str) -> Option<usize> {
    let mut number = 0_usize;
    for letter in reference.bytes().take_while(u8::is_ascii_alphabetic) {
        let value = usize::from(letter.to_ascii_uppercase() - b'A') + 1;
        number = number.saturating_mul(26).saturating_add(value);
    }
    number.checked_sub(1)
}

/// What it takes to tell a cell's text from its value.
struct Values {
    strings: SharedStrings,
    formats: Formats,
}

impl Values {
    fn of_cell(&self, xml: &mut Parser<'_>, cell: &Element<'_>) -> Result<String> {
        let mut value = String::new();
        while let Some(child) = xml.child(cell)? {
            match child.name() {
                "is" => return strings::rich_text(xml, &child),
                "v" => value = xml.text(&child)?,
                _ => {}
            }
        }
        let value = value.trim();
        if value.is_empty() {
            return Ok(String::new());
        }
        Ok(match cell.attribute("t").as_str() {
            "s" => {
                let text = value.parse().ok().and_then(|index| self.strings.get(index));
                text.ok_or_else(|| damaged("a cell's text is missing"))?.to_owned()
            }
            // The word that was typed.
            "b" => matches!(value, "1" | "true").to_string(),
            // An error, such as #N/A.
            "e" => String::new(),
            // A strict file's date, or its time of day.
            "d" => value.split('T').find(|part| !part.is_empty()).unwrap_or_default().to_owned(),
            "" | "n" => match value.parse() {
                Ok(number) => self.formats.show(number, cell.number("s").unwrap_or(0)),
                Err(_) => value.to_owned(),
            },
            _ => strings::unescape(value),
        })
    }
}
