//! A page that is one choice among lines.

use anyhow::Result;

use super::{Console, Cursor, Line, Page, Pick, Window};
use crate::text::style::accent;

/// Lets the user pick one of some lines, of which the first nine have a digit.
pub(crate) fn pick(
    console: &mut dyn Console,
    title: &str,
    choices: &[String],
    current: usize,
) -> Result<Option<usize>> {
    let page = |window: Window| {
        let indent = if window.selected.is_some() { "   " } else { "" };
        let line = |(choice, number): (&String, u32)| match char::from_digit(number, 10) {
            Some(digit) => Line::Item(digit, choice.clone()),
            None => Line::Row(format!("{indent}{choice}")),
        };
        Page::new(accent(title), choices.iter().zip(1..).map(line).collect())
    };
    Ok(match console.show_page(&page, &mut Cursor::at(current))? {
        Pick::Row(index) => Some(index),
        Pick::Key(digit) => digit.to_digit(10).map(|number| number as usize - 1),
        Pick::Back => None,
    })
}
