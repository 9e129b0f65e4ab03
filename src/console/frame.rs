//! The lines that are redrawn in place: the last ones of the terminal, or the full screen's.

use std::mem::take;

use anyhow::Result;
use crossterm::cursor::{Hide, MoveLeft, MoveTo, MoveUp, Show};
use crossterm::terminal::{Clear, ClearType};

use super::terminal::Terminal;
use crate::system::{Output, terminal_size};
use crate::text;

pub(super) struct Frame {
    output: Output,
    terminal: Terminal,
    /// The width of each line on show. The cursor is at the end of the last.
    widths: Vec<usize>,
    /// Whether the frame is a page, which starts at the top of the full screen.
    is_page: bool,
}

impl Frame {
    pub fn new(output: Output, terminal: Terminal) -> Self {
        Self { output, terminal, widths: Vec::new(), is_page: false }
    }

    /// The columns to fill. The last stays free, since terminals differ in how they wrap there.
    pub fn columns(&self) -> usize {
        terminal_size().0.saturating_sub(1).max(1)
    }

    /// Replaces the frame with the first layout that fits, or else with the end of the last.
    pub fn draw(&mut self, layouts: impl IntoIterator<Item = String>) -> Result<()> {
        let (columns, rows) = (self.columns(), terminal_size().1);
        let mut lines = Vec::new();
        for layout in layouts {
            lines = text::wrap(&layout, columns);
            if lines.len() <= rows {
                break;
            }
        }
        self.replace(&lines[lines.len().saturating_sub(rows)..])
    }

    /// Replaces the whole of the full screen with lines that fit it.
    pub fn draw_page(&mut self, lines: &[String]) -> Result<()> {
        self.is_page = true;
        self.write(lines, Hide)?;
        self.is_page = true;
        Ok(())
    }

    /// Writes over the end of the full screen's first line, until the next frame replaces it all.
    pub fn mark_page(&mut self, mark: &str) -> Result<()> {
        let column = self.columns().saturating_sub(text::width(mark)) as u16;
        let codes = format!("{}{}", MoveTo(column, 0), self.output.styled(mark));
        self.is_page = self.is_full_screen();
        if self.is_page { self.output.write(&codes) } else { Ok(()) }
    }

    /// Moves the cursor back from the end of the frame.
    pub fn move_left(&mut self, columns: usize) -> Result<()> {
        if columns > 0 { self.output.write(&MoveLeft(columns as u16).to_string()) } else { Ok(()) }
    }

    pub fn is_full_screen(&self) -> bool {
        self.terminal.with_modes(|modes| modes.is_full_screen)
    }

    pub fn switch_screen(&mut self, to_full: bool) -> Result<()> {
        self.erase()?;
        Ok(self.terminal.set_full_screen(to_full)?)
    }

    /// Replaces the frame with text that stays.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.replace(&text::wrap(text, self.columns()))?;
        self.keep()
    }

    /// Leaves the frame as it is, and starts a new one below it.
    pub fn keep(&mut self) -> Result<()> {
        if !self.widths.is_empty() && !self.is_page {
            self.widths.clear();
            self.output.write("\r\n")?;
            self.terminal.with_modes(|modes| modes.is_mid_line = false);
        }
        Ok(())
    }

    pub fn erase(&mut self) -> Result<()> {
        self.replace(&[])
    }

    fn replace(&mut self, lines: &[String]) -> Result<()> {
        self.write(lines, if self.is_page { Show.to_string() } else { String::new() })
    }

    /// Overwrites line by line in one write, since clearing first would flicker.
    fn write(&mut self, lines: &[String], cursor: impl ToString) -> Result<()> {
        if self.terminal.with_modes(|modes| take(&mut modes.was_suspended)) {
            self.widths.clear();
        }
        let (columns, rows) = terminal_size();
        let has_shrunk =
            self.widths.len() > rows || self.widths.iter().any(|&width| width > columns);
        let mut codes = cursor.to_string();
        codes += &match self.widths.len() {
            // Some terminals rewrap old lines and some cut them, so the frame's top is lost.
            _ if take(&mut self.is_page) || has_shrunk => MoveTo(0, 0).to_string(),
            0 | 1 => "\r".to_owned(),
            height => format!("\r{}", MoveUp(height as u16 - 1)),
        };
        let styled: Vec<_> = lines.iter().map(|line| self.output.styled(line)).collect();
        codes += &styled.join(&format!("{}\r\n", Clear(ClearType::UntilNewLine)));
        codes += &Clear(ClearType::FromCursorDown).to_string();
        self.widths = lines.iter().map(|line| text::width(line)).collect();
        self.terminal.with_modes(|modes| modes.is_mid_line = !lines.is_empty());
        self.output.write(&codes)
    }
}
