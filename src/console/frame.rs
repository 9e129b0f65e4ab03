//! The lines at the bottom of the terminal that are redrawn in place.
//!
//! They are ordinary lines, not an alternate screen, so whatever is kept stays in the scrollback.

use anyhow::Result;
use crossterm::cursor::{MoveTo, MoveUp};
use crossterm::terminal::{Clear, ClearType};

use super::terminal::Terminal;
use crate::system::{Output, terminal_size};
use crate::text;

pub(super) struct Frame {
    output: Output,
    terminal: Terminal,
    /// The width of each line on show. The cursor is at the end of the last.
    widths: Vec<usize>,
}

impl Frame {
    pub fn new(output: Output, terminal: Terminal) -> Self {
        Self { output, terminal, widths: Vec::new() }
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

    /// Replaces the frame with text that stays.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.replace(&text::wrap(text, self.columns()))?;
        self.keep()
    }

    /// Leaves the frame as it is, and starts a new one below it.
    pub fn keep(&mut self) -> Result<()> {
        if !self.widths.is_empty() {
            self.widths.clear();
            self.output.write("\r\n")?;
            self.terminal.set_mid_line(false);
        }
        Ok(())
    }

    pub fn erase(&mut self) -> Result<()> {
        self.replace(&[])
    }

    /// Overwrites line by line in one write, since clearing first would flicker.
    fn replace(&mut self, lines: &[String]) -> Result<()> {
        let (columns, rows) = terminal_size();
        let has_shrunk =
            self.widths.len() > rows || self.widths.iter().any(|&width| width > columns);
        let mut codes = match self.widths.len() {
            // Some terminals rewrap old lines and some cut them, so the frame's top is lost.
            _ if has_shrunk => MoveTo(0, 0).to_string(),
            0 | 1 => "\r".to_owned(),
            height => format!("\r{}", MoveUp(height as u16 - 1)),
        };
        let styled: Vec<_> = lines.iter().map(|line| self.output.styled(line)).collect();
        codes += &styled.join(&format!("{}\r\n", Clear(ClearType::UntilNewLine)));
        codes += &Clear(ClearType::FromCursorDown).to_string();
        self.widths = lines.iter().map(|line| text::width(line)).collect();
        self.terminal.set_mid_line(!lines.is_empty());
        self.output.write(&codes)
    }
}
