//! The browser: boards, history, profiles and progress, as pages over the same reports as the
//! commands print.

mod boards;
mod filters;
mod history;
mod review;

use anyhow::Result;

use crate::app::documents::Document;
use crate::class::Class;
use crate::name::PlayerName;
use crate::reports::profile::Profile;
use crate::reports::progress::Gradebook;
use crate::reports::{self, Report};
use crate::store::{Database, Filter, Locked, Store};
use crate::system::unless_left;
use crate::text::style::{accent, faint};
use crate::text::{Styled, beside};
use crate::time::Day;
use crate::ui::console::{Console, Cursor, Line, Page, Pick, Window};
use crate::ui::print;
use filters::{Filters, Period};
pub(crate) use review::review;

/// From this many columns, a profile shows its two games side by side.
const WIDE: usize = 110;
const PRINT: char = 'e';

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Boards,
    History,
    Profile,
    Progress,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Boards, "Boards"),
    (Tab::History, "History"),
    (Tab::Profile, "Profile"),
    (Tab::Progress, "Marks"),
];

struct Browser<'a> {
    console: &'a mut dyn Console,
    store: &'a Store,
    tabs: &'static [(Tab, &'static str)],
    tab: Tab,
    filters: Filters,
    /// Whose profile is shown while the filters name nobody.
    player: Option<&'a PlayerName>,
    /// Where a file was saved, to say below the next page.
    notice: Styled,
}

/// Shows a tab, until the user goes back.
pub(crate) fn run(
    console: &mut dyn Console,
    store: &Store,
    tab: Tab,
    player: Option<&PlayerName>,
    class: Option<Class>,
) -> Result<()> {
    let (mut filters, classes) = (Filters::default(), store.read_and_close(Database::classes)?);
    (filters.class, filters.has_classes) = (class, !classes.is_empty());
    // Only a teacher has marks to see.
    let is_teacher = classes.iter().any(|class| !class.is_locked);
    let tabs = if is_teacher { &TABS } else { &TABS[..Tab::Progress as usize] };
    Browser { console, store, tabs, tab, filters, player, notice: Styled::default() }.run()
}

impl Browser<'_> {
    fn run(&mut self) -> Result<()> {
        loop {
            if !self.filters.is_period_chosen {
                self.filters.period = Period::AllTime;
            }
            let picked = match self.tab {
                Tab::Boards => self.boards()?,
                Tab::History => self.history()?,
                Tab::Profile => self.profile()?,
                Tab::Progress => self.progress()?,
            };
            match picked {
                Pick::Back => return Ok(()),
                Pick::NEXT => self.tab = self.tabs[(self.tab as usize + 1) % self.tabs.len()].0,
                Pick::PREVIOUS => {
                    self.tab =
                        self.tabs[(self.tab as usize + self.tabs.len() - 1) % self.tabs.len()].0
                }
                Pick::Key(PRINT) => self.print_or_export()?,
                Pick::Key(key) => self.change_filter(key)?,
                Pick::Row(_) => {}
            }
        }
    }

    /// Reads the database, with "working…" on the screen meanwhile.
    fn read<T>(&mut self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        self.console.show_working()?;
        self.store.read_and_close(work)
    }

    /// Shows a tab's content between the tabs and the filters.
    fn show(&mut self, content: &dyn Fn(Window) -> Page, cursor: &mut Cursor) -> Result<Pick> {
        let label = |(tab, name): (Tab, &str)| {
            if tab == self.tab { accent(format!("[{name}]")) } else { faint(format!(" {name} ")) }
        };
        let title = Styled::join(self.tabs.iter().copied().map(label), "");
        let (mut keys, notice) = (self.filters.keys(self.tab), std::mem::take(&mut self.notice));
        keys.push((
            PRINT,
            if self.tab == Tab::History { "export" } else { "print, CSV" }.to_owned(),
        ));
        let page = |window| Page {
            title: title.clone(),
            keys: keys.clone(),
            notice: notice.clone(),
            arrows: Some("tab"),
            ..content(window)
        };
        self.console.show_page(&page, cursor)
    }

    fn show_text(&mut self, text: &dyn Fn(usize) -> Styled) -> Result<Pick> {
        let content = |Window { columns, .. }| Page {
            lines: Line::all(text(columns), columns),
            ..Page::default()
        };
        self.show(&content, &mut Cursor::default())
    }

    fn print_or_export(&mut self) -> Result<()> {
        let (document, filter) = match self.tab {
            Tab::Boards => (Document::Boards, self.filters.filter()),
            Tab::History => (Document::Games, self.filters.filter()),
            Tab::Profile => (Document::Profile, self.profile_filter()?),
            Tab::Progress => (Document::Marks, self.filters.filter()),
        };
        let saved = unless_left(print::offer(self.console, self.store, document, filter))?;
        self.notice = saved.unwrap_or_default();
        Ok(())
    }

    /// The filters, with a player if anyone has played.
    fn profile_filter(&mut self) -> Result<Filter> {
        let (everyone, mut filter) = (self.read(Database::player_names)?, self.filters.filter());
        let wanted = [filter.player.take(), self.player.cloned(), everyone.first().cloned()];
        filter.player = wanted.into_iter().flatten().find(|name| everyone.contains(name));
        Ok(filter)
    }

    fn profile(&mut self) -> Result<Pick> {
        let filter = self.profile_filter()?;
        let profile = self.read(|db| {
            let player = filter.player.as_ref();
            player.map(|player| Profile::gather(db, &filter, player, Day::today())).transpose()
        })?;
        let Some(profile) = profile else { return self.show_nothing() };
        if self.console.is_spoken() {
            return self.show_text(&|columns| reports::profile::text::in_words(&profile, columns));
        }
        self.show_text(&|columns| {
            let half = columns / 2;
            match &reports::profile::text::blocks(&profile, half.saturating_sub(4))[..] {
                [heading, first, second, calendar] if columns >= WIDE => {
                    let games =
                        Styled::join(beside(&first.wrap(half), &second.wrap(half), half), "\n");
                    Styled::join([heading, &games, calendar], "\n\n")
                }
                _ => profile.text(columns),
            }
        })
    }

    fn progress(&mut self) -> Result<Pick> {
        let filter = self.filters.filter();
        let book = match self.read(|db| Gradebook::gather(db, filter)) {
            Err(error) if error.is::<Locked>() => {
                return self.show_text(&|_| "Those marks are another teacher's.".into());
            }
            book => book?,
        };
        self.show_text(&|columns| {
            reports::progress::text::text(&book, "choose a list with l", columns)
        })
    }

    fn why_empty(&self) -> &'static str {
        if self.filters.is_any() { "No games match these filters." } else { "No games yet." }
    }

    fn show_nothing(&mut self) -> Result<Pick> {
        let text = self.why_empty();
        self.show_text(&|_| text.into())
    }
}
