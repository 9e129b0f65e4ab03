//! Terminal events, sorted into the few that mean something here.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::InputRequest;
use unicode_normalization::char::compose;

use super::terminal;
use crate::games::ShortcutKey;
use crate::system::Stop;
use crate::text::is_control;

/// Windows marks no paste, so there this many characters at once count as one.
const BURST: Option<usize> = if cfg!(windows) { Some(3) } else { None };
/// The parts of a letter, or of a burst, come closer together than anyone types.
const TOGETHER: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    /// A character typed by itself: never part of a chord or a paste.
    Char(char),
    Enter,
    Backspace,
    Escape,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Help,
    Edit(InputRequest),
    Paste(String),
    Redraw,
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
}

/// The keys that have come, and wait their turn.
#[derive(Default)]
pub(super) struct Keyboard(VecDeque<Result<Key, Stop>>);

impl Keyboard {
    /// Waits for a key. Ctrl-C and Ctrl-D come as a [`Stop`].
    pub fn read(&mut self) -> Result<Key> {
        while self.0.is_empty() || self.has_more_coming()? {
            self.add(event::read()?);
        }
        Ok(self.take(BURST)?)
    }

    fn has_more_coming(&self) -> Result<bool> {
        let Some(Ok(Key::Char(last))) = self.0.back() else { return Ok(false) };
        Ok(event::poll(if last.is_ascii() && BURST.is_none() { Duration::ZERO } else { TOGETHER })?)
    }

    fn add(&mut self, event: Event) {
        self.0.push_back(match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            // No key comes of this, since drawing now would land on the shell's screen.
            Event::Key(KeyEvent {
                code: KeyCode::Char('z'),
                modifiers: KeyModifiers::CONTROL,
                ..
            }) => return terminal::suspend(),
            Event::Key(key) => classify(key),
            Event::Paste(text) => Ok(Key::Paste(text)),
            Event::Resize(..) => Ok(Key::Redraw),
            _ => return,
        });
    }

    /// The first key, joined with those that belong to it.
    fn take(&mut self, burst: Option<usize>) -> Result<Key, Stop> {
        let mut characters = self.0.iter().map_while(|key| match key {
            Ok(Key::Char(character)) => Some(*character),
            _ => None,
        });
        let run: String = characters.clone().collect();
        let Some(mut letter) = characters.next() else {
            return self.0.pop_front().unwrap_or(Ok(Key::Other));
        };
        let mut parts = 1;
        while let Some(joined) = characters.next().and_then(|part| compose(letter, part)) {
            (letter, parts) = (joined, parts + 1);
        }
        let length = run.chars().count();
        let is_paste = burst.is_some_and(|burst| length >= burst && length > parts);
        self.0.drain(..if is_paste { length } else { parts });
        Ok(if is_paste { Key::Paste(run) } else { Key::Char(letter) })
    }
}

fn classify(key: KeyEvent) -> Result<Key, Stop> {
    const ALT: KeyModifiers = KeyModifiers::ALT;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    let chord = key.modifiers - KeyModifiers::SHIFT;
    Ok(match (chord, key.code) {
        (CONTROL, KeyCode::Char('c')) => return Err(Stop::Interrupted),
        (CONTROL, KeyCode::Char('d')) => return Err(Stop::EndOfInput),
        (CONTROL, KeyCode::Char('h')) => Key::Backspace,
        (CONTROL, KeyCode::Char('j')) => Key::Enter,
        (CONTROL, KeyCode::Char('a')) => Key::Home,
        (CONTROL, KeyCode::Char('e')) => Key::End,
        (CONTROL, KeyCode::Char('b')) => Key::Edit(InputRequest::GoToPrevChar),
        (CONTROL, KeyCode::Char('f')) => Key::Edit(InputRequest::GoToNextChar),
        (CONTROL, KeyCode::Char('k')) => Key::Edit(InputRequest::DeleteTillEnd),
        (CONTROL, KeyCode::Char('u')) => Key::Edit(InputRequest::DeleteFromStart),
        (CONTROL, KeyCode::Char('w')) | (ALT, KeyCode::Backspace) => {
            Key::Edit(InputRequest::DeletePrevWord)
        }
        (CONTROL, KeyCode::Left) | (ALT, KeyCode::Char('b')) => {
            Key::Edit(InputRequest::GoToPrevWord)
        }
        (CONTROL, KeyCode::Right) | (ALT, KeyCode::Char('f')) => {
            Key::Edit(InputRequest::GoToNextWord)
        }
        // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
        (_, KeyCode::Char(typed)) if chord == CONTROL | ALT && !typed.is_ascii() => {
            Key::Char(typed)
        }
        (KeyModifiers::NONE, code) => unmodified(code),
        _ => Key::Other,
    })
}

fn unmodified(code: KeyCode) -> Key {
    match code {
        KeyCode::Char(typed) if !is_control(typed) => Key::Char(typed),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Edit(InputRequest::DeleteNextChar),
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::F(1) => Key::Help,
        _ => Key::Other,
    }
}

/// A Unix terminal sends neither releases nor unmarked pastes, so no test of the program sees these.
#[cfg(test)]
mod tests {
    use super::*;

    fn on_windows(typed: &str) -> Vec<Key> {
        let mut keyboard = Keyboard::default();
        for character in typed.chars() {
            for kind in [KeyEventKind::Press, KeyEventKind::Release] {
                let code = KeyCode::Char(character);
                keyboard.add(Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)));
            }
        }
        std::iter::from_fn(|| (!keyboard.0.is_empty()).then(|| keyboard.take(Some(3)).unwrap()))
            .collect()
    }

    #[test]
    fn a_release_is_no_key() {
        assert_eq!(on_windows("/"), [Key::Char('/')]);
    }

    #[test]
    fn a_burst_is_a_paste_unless_it_is_one_letter_or_two_quick_keys() {
        assert_eq!(on_windows("banana"), [Key::Paste("banana".into())]);
        assert_eq!(on_windows("ab"), [Key::Char('a'), Key::Char('b')]);
        assert_eq!(on_windows("\u{1112}\u{1161}\u{11ab}"), [Key::Char('한')]);
    }
}
