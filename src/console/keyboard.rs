//! Terminal events, sorted into the few that mean something here.

use std::time::Instant;

use anyhow::{Result, bail};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::LONGEST_LINE;
use crate::games::ShortcutKey;
use crate::system::Stop;
use crate::text::is_control;

#[derive(Clone, PartialEq)]
pub(super) enum Key {
    /// A character typed by itself: never part of a chord or a paste.
    Char(char),
    Enter,
    Backspace,
    Escape,
    Up,
    Down,
    Left,
    Right,
    Help,
    Paste(String),
    Resize,
    Other,
}

impl Key {
    pub fn is(&self, shortcut: ShortcutKey) -> bool {
        *self
            == match shortcut {
                ShortcutKey::Char(character) => Self::Char(character),
                ShortcutKey::Backspace => Self::Backspace,
                ShortcutKey::Left => Self::Left,
                ShortcutKey::Right => Self::Right,
            }
    }

    /// Applies the key to a line being typed, and returns whether the line is done.
    pub fn edit(self, line: &mut String) -> Result<bool> {
        let typed = match self {
            Self::Enter => return Ok(true),
            Self::Escape => bail!(Stop::Quit),
            Self::Char(character) => character.to_string(),
            Self::Paste(text) => text.replace(is_control, " "),
            Self::Backspace => {
                line.pop();
                return Ok(false);
            }
            _ => return Ok(false),
        };
        if line.len() + typed.len() <= LONGEST_LINE {
            line.push_str(&typed);
        }
        Ok(false)
    }
}

/// Waits for a key. Ctrl-C and Ctrl-D come as a [`Stop`].
pub(super) fn read() -> Result<Key> {
    match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => classify(key),
        Event::Paste(text) => Ok(Key::Paste(text)),
        Event::Resize(..) => Ok(Key::Resize),
        _ => Ok(Key::Other),
    }
}

/// The next key, if one is waiting or comes before the deadline.
pub(super) fn read_until(deadline: Instant) -> Result<Option<Key>> {
    event::poll(deadline.saturating_duration_since(Instant::now()))?.then(read).transpose()
}

fn classify(key: KeyEvent) -> Result<Key> {
    let chord = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
    let is_alt_gr = chord == KeyModifiers::CONTROL | KeyModifiers::ALT;
    Ok(match key.code {
        KeyCode::Char('c') if chord == KeyModifiers::CONTROL => bail!(Stop::Interrupted),
        KeyCode::Char('d') if chord == KeyModifiers::CONTROL => bail!(Stop::EndOfInput),
        KeyCode::Char('h') if chord == KeyModifiers::CONTROL => Key::Backspace,
        KeyCode::Char('j') if chord == KeyModifiers::CONTROL => Key::Enter,
        KeyCode::Char(typed) if is_alt_gr && !typed.is_ascii() => Key::Char(typed),
        _ if !chord.is_empty() => Key::Other,
        KeyCode::Char(typed) if !is_control(typed) => Key::Char(typed),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Esc => Key::Escape,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::F(1) => Key::Help,
        _ => Key::Other,
    })
}
