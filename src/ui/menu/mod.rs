//! `wordplay` alone, in a terminal.

mod changes;
mod classes;
mod file_picker;
mod ghost;
mod hangman;
mod home;
mod lists;
mod notice;
mod party;
mod paused;
mod players;
mod settings;
mod sync;
mod teacher;

use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::Result;

use crate::app::WordList;
use crate::app::auto_sync::AutoSync;
use crate::app::dealer::Options;
use crate::app::documents::Document;
use crate::app::preference::Preference;
use crate::class::Class;
use crate::games;
use crate::name::PlayerName;
use crate::store::{Database, Filter, Locked, Player, Received, Store};
use crate::system::{Stop, unless_left};
use crate::text::style::accent;
use crate::text::{Styled, padded, styled};
use crate::ui::browse::{self, Tab};
use crate::ui::console::{self, Console, Cursor, Line, Page, Pick, Window};
use crate::ui::leaving;
use crate::ui::play::{self, Sitting, daily, homework};
use crate::ui::print;
use ghost::GhostSetup;
use home::Home;
use notice::Notice;

struct Menu<'a> {
    open_to_write: &'a dyn Fn() -> Result<Store>,
    console: Box<dyn Console>,
    /// Only a reader until the first game or sync, so that looking around changes no file.
    store: Rc<Store>,
    can_write: bool,
    /// Until there is a database, `store` is an empty stand-in.
    has_database: bool,
    /// Who plays Hangman, once anyone has.
    player: Option<Player>,
    /// Those who have given their name, and have not played yet.
    newcomers: Vec<PlayerName>,
    /// Whether the player has given their name, or is the only one here.
    is_sure: bool,
    /// Whether a Ghost player who is stuck gets help.
    is_assisted: bool,
    /// The party that is being set up, until it starts.
    party: party::PartySetup,
    notice: Notice,
    /// `None` without a shared folder.
    sync: Option<AutoSync>,
    /// What syncs have brought since the last game, or the last look at the changes.
    arrived: Vec<Received>,
    was_pupils_machine: bool,
}

pub(crate) fn run(
    reader: Store,
    open_to_write: &dyn Fn() -> Result<Store>,
    console: Box<dyn Console>,
) -> Result<()> {
    let store = Rc::new(reader);
    // Where pupils play, the last one's name must not be used by mistake.
    let last = play::players::last_player(&store, &games::hangman::GAME)?;
    let last = if store.read(Database::has_pupils)? { None } else { last };
    let table = store.read(GhostSetup::last)?;
    let mut menu = Menu {
        open_to_write,
        console,
        can_write: false,
        has_database: store.path().exists(),
        player: last.map(|name| store.read(|db| db.player(&name))).transpose()?,
        newcomers: Vec::new(),
        is_sure: !play::players::is_shared(&store)?,
        is_assisted: table.is_some_and(|table| table.is_for_a_family()),
        party: party::PartySetup::default(),
        notice: store.read(Notice::new)?,
        sync: None,
        arrived: Vec::new(),
        was_pupils_machine: store.read(Database::is_pupils_machine)?,
        store,
    };
    let done = menu.run_home();
    menu.store.close();
    drop(menu.console);
    if let Some(sync) = &menu.sync {
        leaving::finish_sync(sync);
    }
    done
}

impl Menu<'_> {
    fn run_home(&mut self) -> Result<()> {
        self.start_sync()?;
        if self.was_pupils_machine {
            unless_left(self.ask_player())?;
        }
        // Line mode has no selected line, and makes the same changes under the settings.
        let arrows = self.console.has_full_screen().then_some("change");
        let mut cursor = Cursor::default();
        loop {
            self.store.close();
            self.console.show_working()?;
            // A change asks for a sync, which the page must show.
            self.catch_up()?;
            let (sync, home) = (self.sync_view()?, self.home()?);
            let page = |window| Page { arrows, ..sync.add_to(home.page(window)) };
            let pick = self.show(&page, &mut cursor)?;
            self.open_new_database()?;
            let done = match pick {
                Pick::AGAIN | Pick::PREVIOUS => continue,
                Pick::NEXT => self.change_how(home.page(Window::ENDLESS).selected(cursor)),
                Pick::Key(key) => self.act(key, home),
                _ => return Ok(()),
            };
            match unless_left(done) {
                Err(error) if error.is::<Locked>() => self.refuse(&error)?,
                done => _ = done?,
            }
        }
    }

    /// Another terminal may have made the first database, as by adding a list.
    fn open_new_database(&mut self) -> Result<()> {
        if !self.can_write && !self.has_database && self.store.path().exists() {
            self.store = Rc::new(Store::open_to_read(self.store.path())?);
            self.has_database = true;
        }
        Ok(())
    }

    fn writer(&mut self) -> Result<Rc<Store>> {
        if !self.can_write {
            self.console.show_working()?;
            (self.store, self.can_write) = (Rc::new((self.open_to_write)()?), true);
        }
        Ok(self.store.clone())
    }

    fn player_name(&self) -> Option<PlayerName> {
        self.player.as_ref().map(|player| player.name.clone())
    }

    fn home(&mut self) -> Result<Home> {
        // Once a class has arrived, nobody must play on as whoever was here before.
        let is_pupils_machine = self.store.read(Database::is_pupils_machine)?;
        if is_pupils_machine && !self.was_pupils_machine {
            self.player = None;
        }
        self.was_pupils_machine = is_pupils_machine;
        self.player = self
            .player
            .as_ref()
            .map(|player| self.store.read(|db| db.follow(player)))
            .transpose()?;
        let stored = self.store.read(Database::player_names)?;
        self.newcomers.retain(|name| !stored.contains(name));
        self.store.read_and_close(|db| Home::gather(db, self.player_name()))
    }

    fn act(&mut self, key: char, home: Home) -> Result<()> {
        if let Some(class) = home.class(key) {
            return self.class_page(&class.name);
        }
        match key {
            home::HANGMAN => self.hangman(false),
            home::DAILY => self.daily(home.has_done_daily()),
            home::RUN => self.run(&games::hangman::GAME),
            home::PUZZLES => self.run(&games::puzzle::GAME),
            home::PARTY => {
                let paused = home.paused.iter().find(|game| game.record.in_party().is_some());
                self.continue_or_start(paused, |menu| menu.party(false))
            }
            home::GHOST => {
                let paused = home.paused.iter().find(|game| game.record.in_match().is_some());
                self.continue_or_start(paused, |menu| menu.ghost(false))
            }
            home::CONTINUE => self.pick_paused(&home.paused),
            home::HOMEWORK => self.homework(),
            home::SCORES => self.browse(Tab::Boards, None),
            home::WORDS => self.lists(),
            home::SETTINGS => self.settings(),
            home::PLAYER => self.ask_player().map(drop),
            _ => Ok(()),
        }
    }

    /// The right arrow on the first page opens the selected game's choices. A game that has none
    /// asks who is playing instead.
    fn change_how(&mut self, selected: Option<Pick>) -> Result<()> {
        match selected {
            Some(Pick::Key(home::HANGMAN)) => self.hangman(true),
            Some(Pick::Key(home::PARTY)) => self.party(true),
            Some(Pick::Key(home::GHOST)) => self.ghost(true),
            Some(Pick::Key(home::DAILY | home::RUN | home::PUZZLES | home::HOMEWORK)) => {
                self.ask_player().map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The boards, the history, the profiles and the marks, of one class or of everyone.
    fn browse(&mut self, tab: Tab, class: Option<Class>) -> Result<()> {
        let player = self.player_name();
        browse::run(&mut *self.console, &self.store, tab, player.as_ref(), class)
    }

    /// Offers to print or export the marks that the filter covers.
    fn print_or_export(&mut self, filter: Filter) -> Result<()> {
        let saved = print::offer(&mut *self.console, &self.store, Document::Marks, filter)?;
        self.tell(saved)
    }

    fn play(&mut self, games: impl FnOnce(&mut Sitting<'_>, &Store) -> Result<()>) -> Result<()> {
        let store = self.writer()?;
        self.notice.clear();
        self.arrived.clear();
        let mut sitting = Sitting::in_menu(&mut *self.console, &store).syncing(self.sync.as_ref());
        sitting.is_assisted = self.is_assisted;
        let played = games(&mut sitting, &store);
        store.close();
        self.request_sync();
        played.and(self.console.say(""))
    }

    /// The present player if there is one who `is_trusted` to be at the keyboard. Otherwise it asks.
    fn player_or_ask(&mut self, is_trusted: bool) -> Result<Player> {
        match &self.player {
            // Another terminal may have mended the name while this page was on show.
            Some(player) if is_trusted => self.store.read(|db| db.follow(player)),
            _ => self.ask_player(),
        }
    }

    fn ask_player(&mut self) -> Result<Player> {
        if !self.console.has_full_screen() {
            self.console.say_styled(styled![accent("wordplay"), "\n"])?;
        }
        let usual = self.player_name();
        let player = self
            .ask_names(|sitting, store| play::players::ask_who(sitting, store, usual.as_ref()))?;
        self.is_sure = true;
        self.was_pupils_machine = self.store.read_and_close(Database::is_pupils_machine)?;
        // The question may have been on show since before their homework was set.
        self.request_sync();
        Ok(self.player.insert(player).clone())
    }

    fn hangman(&mut self, offers_choices: bool) -> Result<()> {
        let player = self.player_or_ask(true)?;
        let last = self.store.read_and_close(|db| Preference::last(db, &player.name))?;
        let choice =
            if offers_choices { self.choose_words(&player.name, &last, true)? } else { last };
        self.play_hangman(&player, &choice)
    }

    fn play_hangman(&mut self, player: &Player, choice: &Preference) -> Result<()> {
        let list =
            self.store.read_and_close(|db| WordList::load(db, choice.list.source(), false))?;
        self.play(|sitting, _| {
            let player = sitting.follow(player)?;
            play::hangman::play(sitting, &player, choice, list, Options::default())
        })
    }

    /// Each player has one try a day, so this asks who is playing if that is in doubt, or if the
    /// present player has had theirs.
    fn daily(&mut self, is_done: bool) -> Result<()> {
        let player = self.player_or_ask(self.is_sure && !is_done)?;
        self.play(|sitting, store| daily::play(sitting, store, player, false))
    }

    fn run(&mut self, game: &'static games::Game) -> Result<()> {
        let player = self.player_or_ask(true)?;
        self.play(|sitting, _| play::run::play(sitting, player, game))
    }

    fn homework(&mut self) -> Result<()> {
        let player = self.player_or_ask(true)?;
        let has_clues =
            self.store.read_and_close(|db| Preference::last(db, &player.name))?.has_clues;
        unless_left(
            self.play(|sitting, store| homework::play(sitting, store, &player, has_clues)),
        )?;
        // Nobody must play on as the last pupil.
        self.player = None;
        self.ask_player().map(drop)
    }

    fn pick_players(
        &mut self,
        title: &str,
        sizes: RangeInclusive<usize>,
        seated: Vec<PlayerName>,
    ) -> Result<Vec<PlayerName>> {
        self.ask_names(|sitting, _| play::players::pick_players(sitting, title, sizes, seated))
    }

    /// Runs a question about names. Any new name is offered in later ones, even if the user goes
    /// back from this one.
    fn ask_names<T>(
        &mut self,
        ask: impl FnOnce(&mut Sitting<'_>, &Store) -> Result<T>,
    ) -> Result<T> {
        let mut sitting =
            Sitting::in_menu(&mut *self.console, &self.store).syncing(self.sync.as_ref());
        sitting.newcomers = std::mem::take(&mut self.newcomers);
        let answer = ask(&mut sitting, &self.store);
        self.newcomers = sitting.newcomers;
        self.store.close();
        answer
    }

    /// Going back fails with [`Stop::Quit`], which leads home.
    fn pick(
        &mut self,
        title: &str,
        choices: &[impl Clone + Into<Styled>],
        current: usize,
    ) -> Result<usize> {
        Ok(console::pick(&mut *self.console, title, choices, current)?.ok_or(Stop::Quit)?)
    }
}

/// A line of a page of settings.
fn setting(key: char, name: &str, value: impl Into<Styled>) -> Line {
    Line::Item(key, styled![padded(name, 12), "  ", value.into()].trim_end())
}
