//! The CSV column that keeps a name safe from a spreadsheet, which turns `007` into a number and
//! `Jan 2` into a date. Scripts read the `player` cell, so that one cannot be marked as text.

use anyhow::{Result, bail};

use crate::text::cell::as_number;
use crate::text::quoted;

/// How the months start in English, and where they differ in French, German and Spanish.
const MONTHS: [&str; 25] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "fév",
    "avr", "mai", "jui", "aoû", "déc", "mär", "okt", "dez", "ene", "abr", "ago", "dic",
];

/// The name in brackets, which a spreadsheet leaves alone. It is empty for a name that is safe.
pub(super) fn cell(name: &str) -> String {
    if may_be_a_value(name) { format!("[{name}]") } else { String::new() }
}

fn may_be_a_value(name: &str) -> bool {
    if !has_digit(name) {
        return false;
    }
    match name.chars().take_while(|character| character.is_alphabetic()).count() {
        0 => true,
        1 | 2 => false,
        _ => {
            let name = name.to_lowercase();
            MONTHS.iter().any(|month| name.starts_with(month))
        }
    }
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
    if as_number(player).is_some_and(|number| as_number(exported) == Some(number)) {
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
