//! One game, a move at a time: the board beside the advice.

use anyhow::Result;

use crate::console::{Console, Cursor, Line, Page, Pick, Window};
use crate::games::Round;
use crate::render::review::{findings, moves, result, title};
use crate::render::round::RoundView;
use crate::report::review::GameReview;
use crate::text::style::{accent, strong};
use crate::text::{beside, clipped, wrap};

/// The columns of the board, and the fewest that advice needs beside it.
const BOARD: usize = 42;
const ADVICE: usize = 28;

/// Steps through a game from its first move.
pub(crate) fn review(console: &mut dyn Console, reviewed: &GameReview) -> Result<()> {
    let (positions, mut step) = (reviewed.positions(), 0);
    let (last, mut cursor) = (positions.len().saturating_sub(1), Cursor::default());
    loop {
        match console.show_page(&|window| page(reviewed, &positions, step, window), &mut cursor)? {
            Pick::NEXT => step = last.min(step + 1),
            Pick::PREVIOUS => step = step.saturating_sub(1),
            _ => return Ok(()),
        }
    }
}

fn page(reviewed: &GameReview, positions: &[Box<dyn Round>], step: usize, window: Window) -> Page {
    let (columns, names) = (window.columns, reviewed.game.record.names());
    let position =
        positions.get(step).map(|round| RoundView { board: round.board(), names, lives: &[] });
    let advice = reviewed.review.advice.get(step).map_or("", String::as_str);
    let advice =
        format!("{}\n{advice}", strong(format!("Move {} of {}", step + 1, positions.len())));
    let (headings, rows) = moves(&reviewed.review).lines(columns.saturating_sub(2));
    let marked = rows.iter().enumerate().map(|(index, row)| {
        if index == step { accent(format!("> {row}")) } else { format!("  {row}") }
    });
    let table: Vec<_> = [format!("  {headings}")]
        .into_iter()
        .chain(marked)
        .map(|row| clipped(&row, columns))
        .collect();
    let board = |columns: usize, rows: usize| {
        let layouts = position.as_ref().map(|position| position.layouts(columns));
        let layouts: Vec<_> =
            layouts.iter().flatten().map(|layout| wrap(layout, columns)).collect();
        layouts
            .iter()
            .find(|lines| lines.len() <= rows)
            .or(layouts.last())
            .cloned()
            .unwrap_or_default()
    };
    let top = match columns.checked_sub(BOARD) {
        // A screen reader would take two columns for one line.
        _ if window.selected.is_none() => {
            format!("{}\n{advice}", position.as_ref().map(RoundView::position).unwrap_or_default())
        }
        Some(rest @ ADVICE..) => {
            beside(&board(BOARD - 3, window.rows), &wrap(&advice, rest), BOARD).join("\n")
        }
        _ => {
            let advice = wrap(&advice, columns);
            [board(columns, window.rows.saturating_sub(advice.len())), advice].concat().join("\n")
        }
    };
    let text =
        format!("{top}\n\n{}\n{}\n\n{}", result(reviewed), findings(reviewed), table.join("\n"));
    Page { arrows: Some("move"), ..Page::new(title(reviewed), Line::all(&text, columns)) }
}
