//! A page of the menu or the browser: lines to scroll, some of which can be picked.

use crossterm::event::KeyCode;

use crate::text::phrase::joined;
use crate::text::style::{accent, faint, selected, strong};
use crate::text::{clipped, padded, widest, wrap};

/// The columns before each line, which mark the selected one.
const MARGIN: usize = 2;

#[derive(Default)]
pub(crate) struct Page {
    pub title: String,
    /// Stays in view while the lines scroll, as a table's headings do.
    pub pinned: Option<String>,
    /// One that is too long for the window is cut short.
    pub lines: Vec<Line>,
    /// Stands to the right of the lines, from the top.
    pub side: Vec<String>,
    /// The page's own keys, and what each does.
    pub keys: Vec<(char, String)>,
    /// What the left and right arrows change. They pick [`Pick::PREVIOUS`] and [`Pick::NEXT`].
    pub arrows: Option<&'static str>,
    /// Whether scrolling past the ends picks [`Pick::BEFORE`] and [`Pick::AFTER`].
    pub has_more: (bool, bool),
    /// Whether going back ends the program.
    pub is_home: bool,
}

pub(crate) enum Line {
    Text(String),
    /// Picked as [`Pick::Row`].
    Row(String),
    /// Picked as its key.
    Item(char, String),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pick {
    /// Counts the lines that can be picked, from 0.
    Row(usize),
    Key(char),
    Back,
}

impl Pick {
    pub const PREVIOUS: Self = Self::Key('<');
    pub const NEXT: Self = Self::Key('>');
    pub const BEFORE: Self = Self::Key('-');
    pub const AFTER: Self = Self::Key('+');
}

/// The room for a page's lines, and the row that is selected.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub columns: usize,
    pub rows: usize,
    /// `None` in line mode.
    pub selected: Option<usize>,
}

/// Where the user is on a page. It outlives the page, so that coming back finds the place.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    row: usize,
    top: usize,
    /// How many lines were in view.
    height: usize,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, ..Self::default() }
    }

    pub(super) fn window(self, columns: usize, rows: usize) -> Window {
        let columns = columns.saturating_sub(MARGIN).max(1);
        Window { columns, rows: rows.saturating_sub(2 + borders(rows)), selected: Some(self.row) }
    }
}

/// A low window has no room for the borders above and below the lines.
fn borders(rows: usize) -> usize {
    if rows > 14 { 2 } else { 0 }
}

impl Line {
    pub fn all(text: &str, columns: usize) -> Vec<Self> {
        wrap(text, columns).into_iter().map(Self::Text).collect()
    }
}

impl Page {
    pub fn new(title: String, lines: Vec<Line>) -> Self {
        Self { title, lines, ..Self::default() }
    }

    /// Each line that can be picked: its place among all lines, and its pick.
    pub(super) fn picks(&self) -> Vec<(usize, Pick)> {
        let lines = self.lines.iter().enumerate();
        let pickable = lines.filter(|(_, line)| !matches!(line, Line::Text(_))).enumerate();
        pickable
            .map(|(row, (place, line))| match line {
                Line::Item(key, _) => (place, Pick::Key(*key)),
                _ => (place, Pick::Row(row)),
            })
            .collect()
    }

    pub(super) fn pick_by_key(&self, key: char) -> Option<Pick> {
        let pick = Pick::Key(key.to_ascii_lowercase());
        let is_offered = match pick {
            Pick::PREVIOUS | Pick::NEXT => self.arrows.is_some(),
            Pick::BEFORE => self.has_more.0,
            Pick::AFTER => self.has_more.1,
            Pick::Key('q') => return Some(Pick::Back),
            _ => {
                self.keys.iter().any(|(key, _)| Pick::Key(*key) == pick)
                    || self.picks().iter().any(|(_, offered)| *offered == pick)
            }
        };
        is_offered.then_some(pick)
    }

    /// Every row of the screen. This scrolls the selected line into view.
    pub(super) fn draw(&self, cursor: &mut Cursor, columns: usize, rows: usize) -> Vec<String> {
        let picks = self.picks();
        let footer = wrap(&self.footer(!picks.is_empty()), columns);
        let frame = 1 + borders(rows) + usize::from(self.pinned.is_some()) + footer.len();
        cursor.height = rows.saturating_sub(frame).max(1);
        cursor.row = cursor.row.min(picks.len().saturating_sub(1));
        let chosen = picks.get(cursor.row).map(|&(place, _)| place);
        if let Some(place) = chosen {
            cursor.top = cursor.top.clamp((place + 1).saturating_sub(cursor.height), place);
        }
        cursor.top = cursor.top.min(self.lines.len().saturating_sub(cursor.height));

        let texts = self.lines.iter().map(|line| match line {
            Line::Text(text) | Line::Row(text) => text.clone(),
            Line::Item(key, text) => format!("{}  {text}", strong(key)),
        });
        let texts: Vec<_> =
            texts.map(|text| clipped(&text, columns.saturating_sub(MARGIN))).collect();
        let widest = widest(texts.iter().chain(&self.pinned));
        let body = (0..cursor.height).map(|row| {
            let text = padded(texts.get(cursor.top + row).map_or("", String::as_str), widest);
            let line = if chosen == Some(cursor.top + row) {
                format!("{} {}", accent('>'), selected(&text))
            } else {
                format!("  {text}")
            };
            match self.side.get(row) {
                _ if self.side.is_empty() => line.trim_end().to_owned(),
                side => format!("{line}  {}  {}", faint('│'), side.map_or("", String::as_str)),
            }
        });
        let above = cursor.top > 0 || self.has_more.0;
        let below = cursor.top + cursor.height < texts.len() || self.has_more.1;
        let more =
            [(above, '↑'), (below, '↓')].map(|(is, character)| if is { character } else { ' ' });
        let for_title = columns.saturating_sub(more.len());
        let title =
            padded(&clipped(&self.title, for_title), for_title) + &faint(String::from_iter(more));
        let border = (borders(rows) > 0).then(|| faint("─".repeat(columns)));
        let pinned = self.pinned.iter().map(|line| format!("  {line}"));
        let all = [title].into_iter().chain(border.clone()).chain(pinned).chain(body).chain(border);
        all.chain(footer).take(rows).map(|line| clipped(&line, columns)).collect()
    }

    fn footer(&self, has_picks: bool) -> String {
        let pair = |key: &str, label: &str| format!("{} {}", strong(key), faint(label));
        let own = self.keys.iter().map(|(key, label)| pair(&key.to_string(), label));
        let moving = [
            Some(if has_picks { pair("↑↓ Enter", "pick") } else { pair("↑↓", "scroll") }),
            self.arrows.map(|label| pair("←→", label)),
            Some(pair("Esc", if self.is_home { "quit" } else { "back" })),
        ];
        joined(own.chain(moving.into_iter().flatten()), "  ")
    }

    /// Acts on a key, which either picks something or moves the cursor.
    pub(super) fn respond(&self, key: KeyCode, cursor: &mut Cursor) -> Option<Pick> {
        let picks = self.picks();
        let screenful = cursor.height.saturating_sub(1).max(1) as isize;
        let step = match key {
            KeyCode::Esc => return Some(Pick::Back),
            KeyCode::Enter => return picks.get(cursor.row).map(|&(_, pick)| pick),
            KeyCode::Left | KeyCode::BackTab => return self.pick_by_key('<'),
            KeyCode::Right | KeyCode::Tab => return self.pick_by_key('>'),
            KeyCode::Up | KeyCode::Char('k') => -1,
            KeyCode::Down | KeyCode::Char('j') => 1,
            KeyCode::PageUp => -screenful,
            KeyCode::PageDown | KeyCode::Char(' ') => screenful,
            KeyCode::Home => isize::MIN,
            KeyCode::End => isize::MAX,
            KeyCode::Char(typed) => {
                let pick = self.pick_by_key(typed)?;
                cursor.row = picks.iter().position(|&(_, item)| item == pick).unwrap_or(cursor.row);
                return Some(pick);
            }
            _ => return None,
        };
        let last_top = self.lines.len().saturating_sub(cursor.height);
        let row = cursor.row.saturating_add_signed(step).min(picks.len().saturating_sub(1));
        if row == cursor.row || step.unsigned_abs() > 1 {
            // Past the first or last row, there may still be text to bring into view.
            let top = cursor.top.saturating_add_signed(step).min(last_top);
            if (row, top) == (cursor.row, cursor.top) {
                return self.pick_by_key(if step < 0 { '-' } else { '+' });
            }
            cursor.top = top;
        }
        cursor.row = row;
        None
    }
}
