//! Word's documents (ECMA-376, part 1, section 17). `body` reads their blocks, which become rows here.

mod body;
mod styles;

use anyhow::Result;

use super::budget::{Budget, ensure_is_column};
use super::package::Package;
use crate::words::file::grid::{Grid, Style};
use styles::Styles;

enum Block {
    /// Its text has `\n` for a line break.
    Paragraph(Style, String),
    Table(Vec<Vec<Cell>>),
    TextBox(Vec<Block>),
}

struct Cell {
    column: usize,
    blocks: Vec<Block>,
}

/// `document` is the text of the part called `main`.
pub(super) fn grid(package: &mut Package<'_>, main: &str, document: &str) -> Result<Grid> {
    let links = package.links(main)?;
    let styles = Styles::read(package.read_optional(links.of_kind("styles"))?.as_deref())?;
    let mut rows = Rows::default();
    rows.add_blocks(&body::read(document, &styles)?)?;
    Ok(rows.grid)
}

#[derive(Default)]
struct Rows {
    grid: Grid,
    budget: Budget,
}

impl Rows {
    fn add_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        for block in blocks {
            match block {
                Block::Paragraph(style, text) => {
                    for line in text.split('\n') {
                        self.add_row(*style, &[line])?;
                    }
                }
                Block::Table(rows) if is_frame(rows) => {
                    for cell in rows.iter().flatten() {
                        self.add_blocks(&cell.blocks)?;
                    }
                }
                Block::Table(rows) => self.add_table(rows)?,
                Block::TextBox(blocks) => self.add_blocks(blocks)?,
            }
        }
        Ok(())
    }

    /// The text boxes that are anchored in its cells come after it.
    fn add_table(&mut self, rows: &[Vec<Cell>]) -> Result<()> {
        self.add_row(Style::Line, &[""])?;
        for row in rows {
            let mut texts = Vec::new();
            for cell in row {
                ensure_is_column(cell.column)?;
                texts.resize(cell.column, String::new());
                texts.push(cell.text());
            }
            self.add_row(Style::Cells, &texts)?;
        }
        self.add_row(Style::Line, &[""])?;
        for block in rows.iter().flatten().flat_map(|cell| &cell.blocks) {
            if let Block::TextBox(blocks) = block {
                self.add_blocks(blocks)?;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, style: Style, cells: &[impl AsRef<str>]) -> Result<()> {
        self.budget.spend_on_rows(1, cells.len())?;
        self.grid.push(style, cells);
        Ok(())
    }
}

/// Whether a table is only there to lay out the page: it is one cell, or holds other tables.
fn is_frame(rows: &[Vec<Cell>]) -> bool {
    let cells = || rows.iter().flatten();
    cells().count() <= 1
        || cells().flat_map(|cell| &cell.blocks).any(|block| matches!(block, Block::Table(_)))
}

impl Cell {
    fn text(&self) -> String {
        let mut text = String::new();
        for block in &self.blocks {
            if let Block::Paragraph(_, paragraph) = block {
                text.extend([paragraph, "\n"]);
            }
        }
        text
    }
}
