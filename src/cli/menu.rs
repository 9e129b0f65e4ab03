//! `wordplay` alone, in a terminal.

use std::rc::Rc;

use anyhow::Result;

use super::context::Context;
use super::word_options::WordList;
use super::{ghost, hangman, resume, who_plays};
use crate::console::{Console, Echo};
use crate::games;
use crate::games::ghost::GhostRules;
use crate::name::PlayerName;
use crate::play::Sitting;
use crate::record::StoredGame;
use crate::render;
use crate::report::history::ListedGame;
use crate::store::{Filter, Speller, Status, Store};
use crate::system::Stop;
use crate::text::style::accent;
use crate::time::Day;

/// As many games as have a digit to choose them by.
const MOST_GAMES: usize = 9;

struct Menu<'a> {
    context: &'a Context,
    console: Box<dyn Console>,
    /// Who plays Hangman, once that is sure.
    player: Option<PlayerName>,
    /// Opened for the first game, and then kept, so that it follows a player who is renamed.
    store: Option<Rc<Store>>,
}

pub(super) fn run(context: &Context) -> Result<()> {
    let store = context.reader()?;
    let is_shared = who_plays::is_shared(&store)?;
    let player = who_plays::last_player(&store, &games::hangman::GAME)?;
    drop(store);
    let mut menu = Menu {
        context,
        console: context.console(),
        player: player.filter(|_| !is_shared),
        store: None,
    };
    loop {
        let done = match menu.choose()? {
            '1' => menu.hangman(false),
            '2' => menu.hangman(true),
            '3' => menu.ghost(),
            '4' => menu.resume(),
            '5' => menu.leaderboards(),
            '6' => menu.history(),
            'p' => menu.store().and_then(|store| menu.ask_player(&store)).map(drop),
            _ => return Ok(()),
        };
        match done {
            Err(error) if error.downcast_ref() != Some(&Stop::Quit) => return Err(error),
            _ => menu.console.say("")?,
        }
    }
}

impl Menu<'_> {
    fn store(&mut self) -> Result<Rc<Store>> {
        let store = self.store.take().map_or_else(|| self.context.writer().map(Rc::new), Ok)?;
        Ok(self.store.insert(store).clone())
    }

    fn choose(&mut self) -> Result<char> {
        self.store.as_ref().inspect(|store| store.close());
        let items = [
            "Hangman",
            "Today's word",
            "Ghost, for 2 to 4 players",
            "Continue a game",
            "Leaderboards",
            "History",
        ];
        let mut choices: Vec<_> = ('1'..).zip(items.map(String::from)).collect();
        let mut title = accent("wordplay");
        if let Some(player) = &self.player {
            title += &format!(" · playing as {player}");
            choices.push(('p', "Change player".to_owned()));
        }
        choices.push(('q', "Quit".to_owned()));
        self.console.choose(&title, &choices)
    }

    fn ask_player(&mut self, store: &Store) -> Result<PlayerName> {
        let usual = self
            .player
            .clone()
            .map_or_else(|| who_plays::usual_player(store, &games::hangman::GAME), Ok)?;
        let player =
            who_plays::ask_who(&mut Sitting::new(&mut *self.console, Some(store)), store, &usual)?;
        Ok(self.player.insert(player).clone())
    }

    fn hangman(&mut self, daily: bool) -> Result<()> {
        let store = self.store()?;
        let player = match &self.player {
            Some(player) => self.player.insert(store.follow_rename(player)?).clone(),
            None => self.ask_player(&store)?,
        };
        let arguments = hangman::Arguments { player: Some(player), daily, ..Default::default() };
        hangman::play(
            &mut *self.console,
            Some(&store),
            &arguments,
            &arguments.list(self.context)?,
        )?;
        if daily { self.wait() } else { Ok(()) }
    }

    fn ghost(&mut self) -> Result<()> {
        let (store, list) = (self.store()?, WordList::english());
        ghost::play(&mut *self.console, Some(&store), &[], list, GhostRules::default(), None)
    }

    fn resume(&mut self) -> Result<()> {
        let mut games = self.context.reader()?.read(|db| db.resumable(MOST_GAMES))?;
        let label = |StoredGame { record, .. }: &StoredGame| {
            let title = record.setup.game().title;
            let kind = if record.in_match.is_some() { " match" } else { "" };
            format!("{title}{kind}: {} ({})", record.names().join(", "), record.started_at.day())
        };
        let choices: Vec<_> = ('1'..).zip(games.iter().map(label)).collect();
        let index = match games.len() {
            0 => return self.console.say("There is no unfinished game."),
            1 => 0,
            _ => self.console.choose("Continue which game?", &choices)? as usize - '1' as usize,
        };
        let store = self.store()?;
        let game = games.swap_remove(index);
        let is_alone = game.record.setup.game().is_for_one();
        resume::play(&mut *self.console, &store, game)?;
        if is_alone { self.wait() } else { Ok(()) }
    }

    fn leaderboards(&mut self) -> Result<()> {
        let filter = Filter::default();
        let boards = self.context.reader()?.read(|db| db.boards(&filter))?;
        self.show(|max_width| render::leaderboards::text(&boards, &filter, max_width))
    }

    fn history(&mut self) -> Result<()> {
        let games = self.context.reader()?.read(|db| {
            let mut speller = Speller::default();
            let games = db.newest(&Filter::default(), Status::Any, 10)?.into_iter();
            games.map(|game| ListedGame::gather(db, &mut speller, game)).collect::<Result<Vec<_>>>()
        })?;
        self.show(|max_width| match games.is_empty() {
            true => render::nothing_yet(&Filter::default()),
            false => render::history::page(&games, Day::today(), max_width),
        })
    }

    fn show(&mut self, page: impl Fn(usize) -> String) -> Result<()> {
        self.console.say(&page(self.context.output.columns().saturating_sub(1)))?;
        self.wait()
    }

    /// The menu would push what is on show off a small window.
    fn wait(&mut self) -> Result<()> {
        self.console.ask("Press Enter for the menu.", Echo::Hidden).map(drop)
    }
}
