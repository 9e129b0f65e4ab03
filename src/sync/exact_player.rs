//! The CSV column that keeps a name safe from a spreadsheet, which turns `007` into a number and
//! `Jan 2` into a date. Scripts read the `player` cell, so that one cannot be marked as text.

use anyhow::{Result, bail};

use crate::text::quoted;

/// The name in brackets, which a spreadsheet leaves alone. It is empty for a name with no digit.
pub(super) fn cell(name: &str) -> String {
    if has_digit(name) { format!("[{name}]") } else { String::new() }
}

/// The name that a row's `player` and `exact_player` cells stand for.
pub(super) fn name<'a>(player: &'a str, exact_player: &'a str) -> Result<&'a str> {
    let Some(exported) = exact_player.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
    else {
        return Ok(player);
    };
    // Every number and date has a digit, so any other name was typed on purpose.
    if player == exported || !has_digit(player) {
        return Ok(player);
    }
    if number(player).is_some() && number(player) == number(exported) {
        return Ok(exported);
    }
    bail!(
        "player {} was exported as {}, so a spreadsheet may have changed it; put the name back, \
         or empty the column exact_player to keep the new one",
        quoted(player),
        quoted(exported)
    )
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}
