//! The history, read a batch at a time, whose rows open a game's review.

use anyhow::Result;

use super::{Browser, review};
use crate::console::{Cursor, Line, Page, Pick, Window};
use crate::lexicon::Lexicon;
use crate::record::{GameRef, Record};
use crate::render::history::{result, table_of};
use crate::render::round::RoundView;
use crate::report::history::ListedGame;
use crate::report::review::GameReview;
use crate::store::{Filter, Speller, Status};
use crate::text::style::strong;
use crate::text::{padded, wrap};
use crate::time::Day;

const SPOILER: &str =
    "This is today's word, which others may have yet to play. Its review opens tomorrow.";
/// The room for the selected game's board, in a window of at least `WIDE` columns.
const PREVIEW: usize = 42;
const WIDE: usize = 116;
const NARROW: usize = 56;

impl Browser<'_> {
    pub(super) fn history(&mut self) -> Result<Pick> {
        let batch = if self.console.has_full_screen() { 100 } else { 20 };
        // Where each batch after the first starts, up to the one on show.
        let (mut starts, mut cursor) = (Vec::new(), Cursor::default());
        loop {
            let filter = Filter { before: starts.last().copied(), ..self.filters.filter() };
            let mut games = self.read(|db| {
                let (games, mut speller) =
                    (db.newest(&filter, Status::Any, batch + 1)?, Speller::default());
                games
                    .into_iter()
                    .map(|game| ListedGame::gather(db, &mut speller, game))
                    .collect::<Result<Vec<_>>>()
            })?;
            let has_more = (!starts.is_empty(), games.len() > batch);
            games.truncate(batch);
            let Some(last) = games.last().map(|last| &last.game.record) else {
                return self.show_nothing();
            };
            match self.show(&|window| Page { has_more, ..page(&games, window) }, &mut cursor)? {
                Pick::Row(row) => self.open_review(&games[row].game.record)?,
                Pick::AFTER => {
                    starts.push((last.time().instant(), last.id));
                    cursor = Cursor::default();
                }
                Pick::BEFORE => {
                    starts.pop();
                    cursor = Cursor::at(batch - 1);
                }
                picked => return Ok(picked),
            }
        }
    }

    fn open_review(&mut self, record: &Record) -> Result<()> {
        if record.would_spoil(Day::today()) {
            let page = |window: Window| {
                Page::new(strong("No spoilers"), Line::all(SPOILER, window.columns))
            };
            return self.console.show_page(&page, &mut Cursor::default()).map(drop);
        }
        // The listed word is spelled for the screen, so the game is read again as it was played.
        let game = self.read(|db| db.game(GameRef::Id(record.id)))?;
        let reviewed = GameReview::gather(self.store, game, None)?;
        review(self.console, &reviewed)
    }
}

fn page(games: &[ListedGame], window: Window) -> Page {
    let selected =
        if window.columns >= WIDE { window.selected.and_then(|row| games.get(row)) } else { None };
    let columns = window.columns - selected.map_or(0, |_| PREVIEW + 5);
    let mut table = table_of(games, Day::today());
    // A row is one line here, so in a narrow window the day gives way to the result.
    if columns < NARROW {
        table.remove_column("Day");
    }
    let (headings, rows) = table.lines(columns);
    Page {
        pinned: Some(if selected.is_some() { padded(&headings, columns) } else { headings }),
        lines: rows.into_iter().map(Line::Row).collect(),
        side: selected
            .map(|listed| wrap(&preview(&listed.game.record), PREVIEW))
            .unwrap_or_default(),
        ..Page::default()
    }
}

/// The board as the game left it.
fn preview(record: &Record) -> String {
    if record.would_spoil(Day::today()) {
        return SPOILER.to_owned();
    }
    let round = record.resume(Some(&Lexicon::english()));
    let board = round.ok().and_then(|round| {
        let view = RoundView { board: round.board(), names: record.names(), lives: &[] };
        view.layouts(PREVIEW).into_iter().next()
    });
    format!("{}\n\n{}", strong(result(record)), board.unwrap_or_default())
}
