//! Key mode: one key is one move, and the board is redrawn in place.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::KeyCode;

use super::editor::Editor;
use super::frame::Frame;
use super::keyboard::{Keyboard, Press};
use super::shortcuts::{self, Shortcut};
use super::terminal::Terminal;
use super::{Answer, Console, Cursor, Next, Offer, Page, Pick, Typing, View, Window};
use crate::games::Input;
use crate::system::{Output, Stop, terminal_size};
use crate::text::phrase::joined;
use crate::text::style::{accent, faint, strong};
use crate::text::width;

/// An Enter this soon after a letter ends a word that was typed out, and answers nothing.
const TYPING_PAUSE: Duration = Duration::from_millis(600);
/// With less room beside its prompt, a line is typed below it.
const SHORTEST_FIELD: usize = 12;

pub(super) struct KeyConsole {
    frame: Frame,
    keyboard: Keyboard,
    /// When the latest key came, if it was a character.
    typed_at: Option<Instant>,
    /// Whether something was said since the latest key, which the full screen would hide.
    has_unread: bool,
}

impl KeyConsole {
    pub fn open(output: Output) -> Result<Self> {
        let frame = Frame::new(output, Terminal::for_keys()?);
        Ok(Self { frame, keyboard: Keyboard::default(), typed_at: None, has_unread: false })
    }

    /// Waits for a key. If the user leaves instead, what is on show stays.
    fn read(&mut self) -> Result<Press> {
        let input = self.keyboard.read().or_else(|stop| self.leave(stop))?;
        self.typed_at = input.key().as_char().map(|_| Instant::now());
        self.has_unread = false;
        Ok(input)
    }

    fn leave<T>(&mut self, stop: impl Into<anyhow::Error>) -> Result<T> {
        self.frame.keep()?;
        Err(stop.into())
    }

    /// Draws the game as large as the window allows, above its keys and the prompt.
    fn draw(&mut self, view: &View<'_>, message: &str, keys: &str, prompt: &str) -> Result<()> {
        let (heading, footer) = (strong(view.heading), format!("{keys}\n{prompt}"));
        let screens = view.round.layouts(self.frame.columns());
        let spaced =
            screens.first().map(|screen| format!("{heading}\n\n{screen}\n\n{message}\n{footer}"));
        let tight = screens.iter().flat_map(|screen| {
            let below = format!("{screen}\n{message}\n{footer}");
            [format!("{heading}\n{below}"), below]
        });

        let least = screens.last().map(|screen| format!("{screen}\n{prompt}"));
        self.frame.draw(spaced.into_iter().chain(tight).chain(least))
    }

    /// Waits for `y` or `n`. Escape gives neither.
    fn yes_or_no(&mut self, draw: impl Fn(&mut Self) -> Result<()>) -> Result<Option<bool>> {
        loop {
            draw(self)?;
            let is_yes = match self.read()?.key() {
                KeyCode::Char('y' | 'Y') => Some(true),
                KeyCode::Char('n' | 'N') => Some(false),
                KeyCode::Esc => None,
                _ => continue,
            };
            self.typed_at = None;
            return Ok(is_yes);
        }
    }

    fn ask_yes_or_no(&mut self, question: &str) -> Result<Option<bool>> {
        self.yes_or_no(|console| console.frame.draw([yes_no_prompt(question)]))
    }

    /// Asks about a shortcut, if it is one to confirm.
    fn is_meant(&mut self, view: &View<'_>, shortcut: &Shortcut) -> Result<bool> {
        let Some((warning, question)) = shortcut.confirm else { return Ok(true) };
        let keys = faint(format!("y {}  n play on", shortcut.label));
        let prompt = yes_no_prompt(question);
        Ok(self.yes_or_no(|console| console.draw(view, warning, &keys, &prompt))? == Some(true))
    }

    fn show_help(&mut self, view: &View<'_>) -> Result<()> {
        let help = format!("{}\nResigning loses; a paused game can be resumed.", view.round.help());
        let back = faint("Press any key to go back. ");
        loop {
            self.frame.draw([
                format!("{}\n\n{help}\n\n{back}", strong(view.heading)),
                format!("{help}\n{back}"),
            ])?;
            if self.read()? != Press::Redraw {
                return Ok(());
            }
        }
    }
}

impl Console for KeyConsole {
    fn ask_move(&mut self, view: &View<'_>) -> Result<Input> {
        let mut shortcuts = shortcuts::offered(&view.round.board);
        let own: String = shortcuts.iter().map(|own| format!("{}  ", key_and_label(own))).collect();
        let keys = faint(format!("{own}/ help  ! resign  Esc pause"));
        shortcuts.push(shortcuts::RESIGN);
        let prompt = view.round.prompt() + " ";
        let mut message = view.message.unwrap_or(view.round.goal());
        loop {
            self.draw(view, message, &keys, &prompt)?;
            let input = self.read()?;
            match input.key() {
                _ if matches!(input, Press::Paste(_)) => message = "Pasted text does not count.",
                KeyCode::Esc => return self.leave(Stop::Quit),
                KeyCode::Char('/') | KeyCode::F(1) => self.show_help(view)?,
                KeyCode::Char(' ') => {}
                key => match (shortcuts.iter().find(|shortcut| shortcut.key == key), key) {
                    (Some(shortcut), _) if self.is_meant(view, shortcut)? => {
                        return Ok(shortcut.input.clone());
                    }
                    (None, KeyCode::Char(typed)) => {
                        return Ok(shortcuts::parse(&typed.to_string(), &view.round.board));
                    }
                    _ => {}
                },
            }
        }
    }

    fn show_end(&mut self, view: &View<'_>) -> Result<()> {
        let heading = strong(view.heading);
        let screens = view.round.layouts(self.frame.columns());
        let spaced = screens.first().map(|screen| format!("{heading}\n\n{screen}\n"));
        let tight = screens.iter().map(|screen| format!("{heading}\n{screen}"));
        self.frame.draw(spaced.into_iter().chain(tight))?;
        self.frame.keep()
    }

    fn ask_next(&mut self, offer: &Offer<'_>) -> Result<Answer> {
        let (question, keys, on_enter) = match offer.next {
            Next::Question(question) | Next::Pause(question) => {
                (question, "Enter yes  Esc no", Answer::Yes)
            }
            Next::Nothing => ("Press Enter to go on.", "", Answer::No),
        };
        let review = offer.has_review.then(|| "Tab review".to_owned());
        let keys = [
            Some(keys.to_owned()),
            review,
            offer.can_undo.then(|| key_and_label(&shortcuts::UNDO)),
        ];
        let (question, keys) =
            (strong(question), faint(joined(keys.iter().flatten(), "  ").trim_start()));
        let answer = loop {
            let line = Some(format!("{question}  {keys} "))
                .filter(|line| width(line) <= self.frame.columns());
            self.frame.draw([line.unwrap_or_else(|| format!("{keys}\n{question} "))])?;
            let typed_at = self.typed_at;
            match self.read()?.key() {
                KeyCode::Enter if typed_at.is_none_or(|at| at.elapsed() > TYPING_PAUSE) => {
                    break on_enter;
                }
                KeyCode::Esc => break Answer::No,
                KeyCode::Tab if offer.has_review => break Answer::Review,
                KeyCode::Backspace if offer.can_undo => {
                    let is_meant = self.ask_yes_or_no(shortcuts::UNDO_QUESTION)? == Some(true);
                    if is_meant {
                        break Answer::Undo;
                    }
                }
                _ => {}
            }
        };
        self.frame.erase().map(|()| answer)
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.has_unread |= !text.is_empty();
        self.frame.print(text)
    }

    fn confirm(&mut self, question: &str) -> Result<bool> {
        let Some(is_yes) = self.ask_yes_or_no(question)? else { return self.leave(Stop::Quit) };
        self.frame.print(&(yes_no_prompt(question) + if is_yes { "yes" } else { "no" }))?;
        Ok(is_yes)
    }

    fn ask(&mut self, prompt: &str, typing: Typing<'_>) -> Result<String> {
        let mut editor = Editor::new(typing);
        loop {
            let columns = self.frame.columns();
            let (gap, field) = match columns.checked_sub(width(prompt) + 1) {
                Some(field) if field >= SHORTEST_FIELD || typing == Typing::Hidden => (" ", field),
                _ => ("\n", columns),
            };
            let (line, after_cursor) = editor.shown(field);
            self.frame.draw([format!("{}{gap}{line}", strong(prompt))])?;
            self.frame.move_left(after_cursor)?;
            if let Some(line) = editor.press(self.read()?).or_else(|stop| self.leave(stop))? {
                let shown = if typing == Typing::Hidden { "" } else { &line };
                self.frame.print(&format!("{} {shown}", strong(prompt)))?;
                return Ok(line);
            }
        }
    }

    fn show_page(&mut self, page: &dyn Fn(Window) -> Page, cursor: &mut Cursor) -> Result<Pick> {
        self.set_full_screen(true)?;
        loop {
            let (columns, rows) = (self.frame.columns(), terminal_size().1);
            let page = page(cursor.window(columns, rows));
            self.frame.draw_page(&page.draw(cursor, columns, rows))?;
            if let Some(pick) = page.respond(self.read()?.key(), cursor) {
                self.typed_at = None;
                return Ok(pick);
            }
        }
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn has_full_screen(&self) -> bool {
        true
    }

    fn set_full_screen(&mut self, is_wanted: bool) -> Result<bool> {
        let is_in_use = self.frame.is_full_screen();
        if is_wanted && self.has_unread {
            self.ask_next(&Offer { next: Next::Nothing, can_undo: false, has_review: false })?;
        }
        if is_wanted != is_in_use {
            self.frame.switch_screen(is_wanted)?;
        }
        Ok(is_in_use)
    }

    fn show_working(&mut self) -> Result<()> {
        self.frame.mark_page(&faint(" working…"))
    }

    fn choose(&mut self, title: &str, choices: &[(char, String)]) -> Result<char> {
        let mut selected = 0;
        loop {
            let line = |(index, (key, label)): (usize, &(char, String))| {
                if index == selected {
                    accent(format!("> {key}  {label}"))
                } else {
                    format!("  {}  {label}", strong(key))
                }
            };
            let list = joined(choices.iter().enumerate().map(line), "\n");
            let keys = faint("Press a key, or ↑ ↓ and Enter. ");
            self.frame.draw([
                format!("{title}\n\n{list}\n\n{keys}"),
                format!("{title}\n{list}\n{keys}"),
            ])?;
            let chosen = match self.read()?.key() {
                KeyCode::Esc => return self.leave(Stop::Quit),
                KeyCode::Enter => choices.get(selected),
                KeyCode::Char(typed) => {
                    choices.iter().find(|(key, _)| key.eq_ignore_ascii_case(&typed))
                }
                step @ (KeyCode::Up | KeyCode::Down) => {
                    let forward = if step == KeyCode::Down { 1 } else { choices.len() - 1 };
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

fn yes_no_prompt(question: &str) -> String {
    format!("{} (y/n) ", strong(question))
}

fn key_and_label(shortcut: &Shortcut) -> String {
    let key = match shortcut.key {
        KeyCode::Backspace => "Bksp",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        key => &key.to_string(),
    };
    format!("{key} {}", shortcut.label)
}
