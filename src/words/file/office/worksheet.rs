//! A workbook's sheet while it is being read.

use std::ops::Range;

use anyhow::Result;

use super::Sheet;
use super::budget::{Budget, MOST_COLUMNS, ensure_is_column};
use crate::words::file::grid::{Grid, Style};

pub(super) struct Worksheet<'a> {
    grid: Grid,
    budget: &'a mut Budget,
    /// It ends at the last hidden column.
    is_column_hidden: Vec<bool>,
    /// The cells so far of the row that is being read.
    cells: Vec<String>,
    is_after_blank_row: bool,
}

impl<'a> Worksheet<'a> {
    pub fn new(budget: &'a mut Budget) -> Self {
        Self {
            grid: Grid::default(),
            budget,
            is_column_hidden: Vec::new(),
            cells: Vec::new(),
            is_after_blank_row: false,
        }
    }

    /// Their cells stay empty, so that the others keep their places.
    pub fn hide_columns(&mut self, columns: Range<usize>) -> Result<()> {
        let end = columns.end.min(MOST_COLUMNS);
        if self.is_column_hidden.len() < end {
            self.budget.spend(end)?;
            self.is_column_hidden.resize(end, false);
        }
        let hidden = &mut self.is_column_hidden[columns.start.min(end)..end];
        hidden.fill(true);
        self.budget.spend(hidden.len())
    }

    pub fn set_cell(&mut self, column: usize, text: &str) -> Result<()> {
        // Every cell counts, since many may share one long text, even a blank one.
        self.budget.spend(text.len())?;
        ensure_is_column(column)?;
        if self.is_column_hidden.get(column) == Some(&true) || text.trim().is_empty() {
            return Ok(());
        }
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        self.cells[column] = text.to_owned();
        Ok(())
    }

    /// A run of blank rows becomes one, and those at the sheet's end none.
    pub fn add_blank_row(&mut self) {
        self.is_after_blank_row = true;
    }

    pub fn end_row(&mut self, copies: usize) -> Result<()> {
        if self.cells.is_empty() {
            self.add_blank_row();
            return Ok(());
        }
        if std::mem::take(&mut self.is_after_blank_row) {
            self.grid.push(Style::Cells, [""]);
        }
        // The text of the first copy is paid for.
        let text: usize = self.cells.iter().map(String::len).sum();
        self.budget.spend(text.saturating_mul(copies.saturating_sub(1)))?;
        self.budget.spend_on_rows(copies, self.cells.len())?;
        for _ in 0..copies {
            self.grid.push(Style::Cells, &self.cells);
        }
        self.cells.clear();
        Ok(())
    }

    pub fn finish(self, name: String) -> Result<Sheet> {
        self.budget.spend(size_of::<Sheet>())?;
        Ok(Sheet { name, grid: self.grid })
    }
}
