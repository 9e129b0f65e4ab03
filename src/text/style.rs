//! The palette. Text is always painted; the output strips it when colour is off.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(crate) fn strong(text: impl Display) -> String {
    paint(Style::new().bold(), text)
}

pub(crate) fn faint(text: impl Display) -> String {
    paint(Style::new().dimmed(), text)
}

pub(crate) fn good(text: impl Display) -> String {
    paint(AnsiColor::Green.on_default(), text)
}

pub(crate) fn bad(text: impl Display) -> String {
    paint(AnsiColor::Red.on_default(), text)
}

pub(crate) fn accent(text: impl Display) -> String {
    paint(AnsiColor::Cyan.on_default().bold(), text)
}
