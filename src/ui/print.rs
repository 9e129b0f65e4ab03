//! The page that prints or exports what is on show.

use anyhow::Result;

use super::console::{self, Console};
use crate::app::documents::{self, Document};
use crate::reports::output::Format;
use crate::store::{Filter, Store};
use crate::text::style::bad;
use crate::text::{Styled, shown};

/// Asks for the form, saves the file, and returns a sentence that says where it is, or why it is not.
pub(crate) fn offer(
    console: &mut dyn Console,
    store: &Store,
    document: Document,
    filter: Filter,
) -> Result<Styled> {
    const EXPORT: &str = "Export for a spreadsheet, as CSV";
    let forms: &[_] = match document {
        Document::Marks => &[
            ('p', "Print the marks", Document::Marks, Format::Html),
            ('s', "Print a sheet for each pupil's parents", Document::PupilSheets, Format::Html),
            ('e', EXPORT, Document::Marks, Format::Csv),
        ],
        Document::Games => &[('e', "Export these games, as CSV", document, Format::Csv)],
        _ => &[('p', "Print", document, Format::Html), ('e', EXPORT, document, Format::Csv)],
    };
    let choices: Vec<_> = forms.iter().map(|&(key, label, ..)| (key, label)).collect();
    let picked = console::choose(console, "Print or export", &choices)?;
    let &(_, _, document, format) = forms.iter().find(|form| form.0 == picked).unwrap_or(&forms[0]);
    console.show_working()?;
    Ok(match document.save(store, filter, format) {
        Ok(path) if format == Format::Html && documents::open(&path) => {
            format!("Print it from your browser. It is saved as {}", shown(&path)).into()
        }
        Ok(path) => format!("Saved as {}", shown(&path)).into(),
        Err(error) => bad(format!("Nothing was saved: {error:#}.")),
    })
}
