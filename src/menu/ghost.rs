//! Setting a table for Ghost: its players and its rules.

use anyhow::Result;

use super::Menu;
use crate::console::{self, Cursor, Line, Page, Pick};
use crate::games::ghost::{self, Ghost, GhostRules, LIVES, PLAYERS, SWITCHES, Switch};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::play::WordList;
use crate::play::{Series, Sitting, players};
use crate::store::Database;
use crate::system::Stop;
use crate::text::padded;
use crate::text::phrase::joined;
use crate::text::style::{accent, faint};

const FAMILY_LENGTH: usize = 4;
const FAMILY_LIVES: u8 = 5;
/// The command line takes longer words, which few tables want.
const LONGEST_OFFERED: usize = 6;

pub(super) struct GhostSetup {
    players: Vec<PlayerName>,
    rules: GhostRules,
    lives: Option<u8>,
    words: Source,
}

impl GhostSetup {
    pub fn last(db: &Database) -> Result<Option<Self>> {
        let Some(last) = players::last_game(db, &ghost::GAME)? else { return Ok(None) };
        let source = &last.setup.source;
        let is_there = db.has_list(source)? || source.built_in_words().is_some();
        let words = if is_there { source.clone() } else { Source::English };
        let lives = last.in_match.map(|place| place.lives);
        let table = players::players_of(&last).zip(GhostRules::of(&last.setup));
        Ok(table.map(|(players, rules)| Self { players, rules, lives, words }))
    }

    pub fn describe(&self) -> String {
        let mut parts = vec![joined(&self.players, ", ")];
        if self.lives.is_some() {
            parts.push("match".to_owned());
        }
        parts.push(format!("{}+ letters", self.rules.min_length));
        parts.extend(self.rules.variants());
        if self.words != Source::English {
            parts.push(self.words.name().to_owned());
        }
        parts.join(" · ")
    }

    fn page(&self) -> Page {
        let item = |key, name, value: &str| Line::Item(key, format!("{}{value}", padded(name, 13)));
        let switch = |switch: &Switch| {
            item(switch.key, switch.name, switch.off_and_on[usize::from(self.rules.has(switch))])
        };
        let list = if self.words == Source::English { "the dictionary" } else { self.words.name() };
        let lives = match self.lives {
            None => "no, single rounds".to_owned(),
            Some(lives) => format!("out at {}", ghost::letters_of(lives.into())),
        };
        let mut lines = vec![
            item('s', "Start", ""),
            item('p', "Players", &joined(&self.players, ", ")),
            item('w', "Words count", &format!("from {} letters", self.rules.min_length)),
            item('m', "Match", &lives),
        ];
        lines.extend(SWITCHES.iter().map(switch).chain([item('l', "List", list)]));
        Page::new(accent("Ghost: players and rules"), lines)
    }
}

impl Menu<'_> {
    pub(super) fn ghost(&mut self, last: Option<GhostSetup>, offers_choices: bool) -> Result<()> {
        let (mut table, offers_choices) = match last {
            Some(table) => (table, offers_choices),
            None => self.new_setup()?,
        };
        if offers_choices {
            self.change_setup(&mut table)?;
        }
        let GhostSetup { players, rules, lives, words } = table;
        let list =
            self.store.read_and_close(|db| WordList::load(db, words, rules.exact_accents))?;
        if let Err(problem) = Ghost::new(list.words.clone(), players.len(), rules.min_length) {
            return self
                .console
                .say(&format!("Ghost cannot start on {}: {problem}.", list.source.name()));
        }
        let setup = list.setup(rules.for_words(&list.words));
        self.play(|sitting, _| Series::new(setup, list.words, players, lives).play(sitting, true))
    }

    /// The table, and whether its players want to set each rule themselves.
    fn new_setup(&mut self) -> Result<(GhostSetup, bool)> {
        let mut table = GhostSetup {
            players: self.ask_players(Vec::new())?,
            rules: GhostRules::default(),
            lives: None,
            words: Source::English,
        };
        let games = [
            ("Family match", "4+ letters, 5 lives"),
            ("Strict game", "2+ letters, a round"),
            ("Other rules…", "bluffs, Superghost"),
        ];
        let games = games.map(|(name, detail)| format!("{}{}", padded(name, 14), faint(detail)));
        let picked = self.pick("Ghost: which game?", &games, 0)?;
        if picked == 0 {
            (table.rules.min_length, table.lives) = (FAMILY_LENGTH, Some(FAMILY_LIVES));
        }
        Ok((table, picked == 2))
    }

    fn ask_players(&mut self, seated: Vec<PlayerName>) -> Result<Vec<PlayerName>> {
        let sitting = &mut Sitting::in_menu(&mut *self.console, &self.store);
        let names = players::pick_players(sitting, "Ghost: who is playing?", PLAYERS, seated);
        self.store.close();
        names
    }

    fn change_setup(&mut self, table: &mut GhostSetup) -> Result<()> {
        let mut cursor = Cursor::default();
        loop {
            let picked = self.console.show_page(&|_| table.page(), &mut cursor)?;
            let rules = &mut table.rules;
            match picked {
                Pick::Key('s') => return Ok(()),
                Pick::Key('p') => match self.ask_players(table.players.clone()) {
                    Err(error) if error.downcast_ref() == Some(&Stop::Quit) => {}
                    players => (table.players, cursor) = (players?, Cursor::default()),
                },
                Pick::Key('w') if rules.min_length >= LONGEST_OFFERED => {
                    rules.min_length = *ghost::MIN_LENGTHS.start()
                }
                Pick::Key('w') => rules.min_length += 1,
                // Down from a whole match, which is what most tables want.
                Pick::Key('m') => {
                    table.lives = Some(table.lives.map_or(*LIVES.end() as u8, |lives| lives - 1))
                        .filter(|&lives| lives > 0)
                }
                Pick::Key('l') => self.choose_list(&mut table.words)?,
                _ => match SWITCHES.iter().find(|switch| picked == Pick::Key(switch.key)) {
                    Some(switch) => rules.toggle(switch),
                    None => return Err(Stop::Quit.into()),
                },
            }
        }
    }

    fn choose_list(&mut self, words: &mut Source) -> Result<()> {
        let saved = self.store.read_and_close(|db| db.saved_sources())?;
        let mut lists = [vec![Source::English], saved].concat();
        let mut labels: Vec<_> = lists.iter().map(|list| list.name().to_owned()).collect();
        labels[0] = "The dictionary".to_owned();
        let current = lists.iter().position(|list| list == words).unwrap_or(0);
        if let Some(index) = console::pick(&mut *self.console, "Which list?", &labels, current)? {
            *words = lists.swap_remove(index);
        }
        Ok(())
    }
}
