//! Key mode: one key is one move, and the board is redrawn in place.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::frame::Frame;
use super::keyboard::{self, Key};
use super::terminal::Terminal;
use super::{Answer, Console, Echo, View};
use crate::games::{Shortcut, ShortcutKey};
use crate::system::{Output, Stop};
use crate::text::style::{accent, faint, strong};

/// A letter this soon after the last move was meant for the game.
const STRAY: Duration = Duration::from_millis(250);
/// A held key starts to repeat within this time.
const FIRST_REPEAT: Duration = Duration::from_millis(700);

pub(super) struct KeyConsole {
    frame: Frame,
    last: Key,
    /// A key that was read before its question was on show.
    early: Option<Key>,
}

impl KeyConsole {
    pub fn open(output: Output) -> Result<Self> {
        Ok(Self { frame: Frame::new(output, Terminal::for_keys()?), last: Key::Other, early: None })
    }

    /// Waits for a key. If the user leaves instead, what is on show stays.
    fn key(&mut self) -> Result<Key> {
        let key =
            self.early.take().map_or_else(keyboard::read, Ok).or_else(|stop| self.leave(stop))?;
        self.last = key.clone();
        Ok(key)
    }

    fn leave<T>(&mut self, stop: impl Into<anyhow::Error>) -> Result<T> {
        self.frame.keep()?;
        Err(stop.into())
    }

    /// Draws the game as large as the window allows, above `footer`.
    fn draw(&mut self, view: &View<'_>, message: &str, footer: &str) -> Result<()> {
        let heading = strong(view.heading);
        let screens = view.round.layouts(view.names, self.frame.columns());
        let airy =
            screens.first().map(|screen| format!("{heading}\n\n{screen}\n\n{message}\n{footer}"));
        let tight = screens.iter().flat_map(|screen| {
            let below = format!("{screen}\n{message}\n{footer}");
            [format!("{heading}\n{below}"), below]
        });
        let prompt = footer.lines().last().unwrap_or_default();
        let least = screens.last().map(|screen| format!("{screen}\n{prompt}"));
        self.frame.draw(airy.into_iter().chain(tight).chain(least))
    }

    /// Waits for `y`, `n` or the shortcut's key. Escape gives none.
    fn answer(
        &mut self,
        shortcut: Option<Shortcut>,
        draw: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<Option<Answer>> {
        loop {
            draw(self)?;
            match self.key()? {
                Key::Char('y' | 'Y') => return Ok(Some(Answer::Yes)),
                Key::Char('n' | 'N') => return Ok(Some(Answer::No)),
                Key::Escape => return Ok(None),
                key if shortcut.is_some_and(|shortcut| key.is(shortcut.key)) => {
                    return Ok(Some(Answer::Shortcut));
                }
                _ => {}
            }
        }
    }

    /// Asks about a shortcut, if it is one to confirm.
    fn is_meant(&mut self, view: &View<'_>, shortcut: &Shortcut) -> Result<bool> {
        let Some((warning, question)) = shortcut.confirm else { return Ok(true) };
        let keys = faint(format!("y {}  n play on", shortcut.label));
        let footer = format!("{keys}\n{} (y/n) ", strong(question));
        Ok(self.answer(None, |console| console.draw(view, warning, &footer))? == Some(Answer::Yes))
    }

    fn show_help(&mut self, view: &View<'_>) -> Result<()> {
        let help = format!("{}\nResigning loses; a paused game can be resumed.", view.round.help());
        let back = faint("Press any key to go back. ");
        loop {
            self.frame.draw([
                format!("{}\n\n{help}\n\n{back}", strong(view.heading)),
                format!("{help}\n{back}"),
            ])?;
            if self.key()? != Key::Resize {
                return Ok(());
            }
        }
    }
}

impl Console for KeyConsole {
    fn ask_move(&mut self, view: &View<'_>) -> Result<String> {
        let mut shortcuts = view.round.shortcuts();
        let own: String = shortcuts.iter().map(|own| format!("{}  ", key_and_label(own))).collect();
        let keys = faint(format!("{own}/ help  ! resign  Esc pause"));
        shortcuts.push(Shortcut::RESIGN);
        let footer = format!("{keys}\n{} ", view.round.prompt(view.names));
        let mut message = view.message.unwrap_or(view.round.goal());
        loop {
            self.draw(view, message, &footer)?;
            match self.key()? {
                Key::Escape => return self.leave(Stop::Quit),
                Key::Char('/') | Key::Help => self.show_help(view)?,
                Key::Char(' ') => {}
                Key::Paste(_) => message = "Pasted text does not count.",
                key => match (shortcuts.iter().find(|shortcut| key.is(shortcut.key)), &key) {
                    (Some(shortcut), _) if self.is_meant(view, shortcut)? => {
                        return Ok(shortcut.line.into());
                    }
                    (None, &Key::Char(typed)) => return Ok(typed.into()),
                    _ => {}
                },
            }
        }
    }

    fn show_end(&mut self, view: &View<'_>) -> Result<()> {
        let heading = strong(view.heading);
        let screens = view.round.layouts(view.names, self.frame.columns());
        let airy = screens.first().map(|screen| format!("{heading}\n\n{screen}\n"));
        let tight = screens.iter().map(|screen| format!("{heading}\n{screen}"));
        self.frame.draw(airy.into_iter().chain(tight))?;
        self.frame.keep()
    }

    fn ignore_stray_keys(&mut self) -> Result<()> {
        let strays_until = Instant::now() + STRAY;
        let would_answer = matches!(self.last, Key::Char('y' | 'Y' | 'n' | 'N'));
        let mut deadline = if would_answer { Instant::now() + FIRST_REPEAT } else { strays_until };
        while let Some(key) = keyboard::read_until(deadline)? {
            if key == self.last {
                deadline = deadline.max(Instant::now() + STRAY);
            } else if Instant::now() > strays_until || key == Key::Escape {
                self.early = Some(key);
                break;
            }
        }
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.frame.print(text)
    }

    fn confirm_or(&mut self, question: &str, shortcut: Option<Shortcut>) -> Result<Answer> {
        let other =
            shortcut.map(|shortcut| format!(", {}", key_and_label(&shortcut))).unwrap_or_default();
        let line = format!("{} (y/n{other}) ", strong(question));
        loop {
            let answer = self.answer(shortcut, |console| console.frame.draw([line.clone()]))?;
            let Some(answer) = answer else { return self.leave(Stop::Quit) };
            let (Answer::Shortcut, Some((_, question))) =
                (answer, shortcut.and_then(|shortcut| shortcut.confirm))
            else {
                self.frame.print(&format!(
                    "{line}{}",
                    if answer == Answer::Yes { "yes" } else { "no" }
                ))?;
                return Ok(answer);
            };
            let line = format!("{} (y/n) ", strong(question));
            if self.answer(None, |console| console.frame.draw([line.clone()]))? == Some(Answer::Yes)
            {
                self.frame.print(&format!("{line}yes"))?;
                return Ok(answer);
            }
        }
    }

    fn pause_or(&mut self, question: &str, shortcut: Option<Shortcut>) -> Result<Answer> {
        self.confirm_or(question, shortcut)
    }

    fn ask(&mut self, prompt: &str, echo: Echo) -> Result<String> {
        let mut line = String::new();
        loop {
            let shown = if echo == Echo::Shown { line.as_str() } else { "" };
            self.frame.draw([format!("{} {shown}", strong(prompt))])?;
            if self.key()?.edit(&mut line).or_else(|stop| self.leave(stop))? {
                self.frame.keep()?;
                return Ok(line.trim().to_owned());
            }
        }
    }

    fn choose(&mut self, title: &str, choices: &[(char, String)]) -> Result<char> {
        let mut selected = 0;
        loop {
            let line = |(index, (key, label)): (usize, &(char, String))| match index == selected {
                true => accent(format!("> {key}  {label}")),
                false => format!("  {}  {label}", strong(key)),
            };
            let list = choices.iter().enumerate().map(line).collect::<Vec<_>>().join("\n");
            let keys = faint("Press a key, or ↑ ↓ and Enter. ");
            self.frame.draw([
                format!("{title}\n\n{list}\n\n{keys}"),
                format!("{title}\n{list}\n{keys}"),
            ])?;
            let chosen = match self.key()? {
                Key::Escape => return self.leave(Stop::Quit),
                Key::Enter => choices.get(selected),
                Key::Char(typed) => {
                    choices.iter().find(|(key, _)| key.eq_ignore_ascii_case(&typed))
                }
                step @ (Key::Up | Key::Down) => {
                    let forward = if step == Key::Down { 1 } else { choices.len() - 1 };
                    selected = (selected + forward) % choices.len();
                    None
                }
                _ => None,
            };
            if let Some(&(key, _)) = chosen {
                self.frame.erase()?;
                return Ok(key);
            }
        }
    }
}

fn key_and_label(shortcut: &Shortcut) -> String {
    let key = match shortcut.key {
        ShortcutKey::Char(character) => &character.to_string(),
        ShortcutKey::Backspace => "Bksp",
        ShortcutKey::Left => "←",
        ShortcutKey::Right => "→",
    };
    format!("{key} {}", shortcut.label)
}
