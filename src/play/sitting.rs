//! Games played one after another at one console.

use anyhow::Result;

use super::ActiveGame;
use crate::browse;
use crate::console::{Answer, Console, Next, Offer, View};
use crate::games::{Event, Input, ghost};
use crate::lexicon::{Lexicon, meaning};
use crate::name::PlayerName;
use crate::record::{Record, StoredGame};
use crate::render;
use crate::report::review::GameReview;
use crate::store::Store;
use crate::system::Stop;
use crate::text::style::faint;
use crate::time::Day;

/// On a longer list, the solvers would keep the player waiting after each game.
const MOST_WORDS_FOR_A_SUMMARY: usize = 500_000;

pub(crate) struct Sitting<'a> {
    console: &'a mut dyn Console,
    /// `None` in practice, which saves nothing.
    pub store: Option<&'a Store>,
    won: u32,
    lost: u32,
    /// The game that has just ended, with its words, while its review is on offer.
    latest: Option<(StoredGame, Option<Lexicon>)>,
    /// The menu itself shows what is paused.
    is_in_menu: bool,
}

#[derive(PartialEq)]
pub(super) enum Ended {
    Over,
    /// Before any move, a player asked to take back the last one of the game before.
    WentBack,
}

impl<'a> Sitting<'a> {
    pub fn new(console: &'a mut dyn Console, store: Option<&'a Store>) -> Self {
        Self { console, store, won: 0, lost: 0, latest: None, is_in_menu: false }
    }

    pub fn in_menu(console: &'a mut dyn Console, store: &'a Store) -> Self {
        Self { is_in_menu: true, ..Self::new(console, Some(store)) }
    }

    /// The console. A person may take any time to answer, so the database is closed first.
    pub fn console(&mut self) -> &mut dyn Console {
        if let Some(store) = self.store {
            store.close();
        }
        self.console
    }

    pub fn is_interactive(&self) -> bool {
        self.console.is_interactive()
    }

    /// The database, if there is also a person to ask about what it holds.
    pub fn store_if_interactive(&self) -> Option<&'a Store> {
        if self.is_interactive() { self.store } else { None }
    }

    pub fn say(&mut self, text: &str) -> Result<()> {
        self.console().say(text)
    }

    /// The name that this player's next game goes to.
    pub fn current_name(&self, name: &PlayerName) -> Result<PlayerName> {
        self.store.map_or_else(|| Ok(name.clone()), |store| store.current_name(name))
    }

    /// Plays to the end, and returns the finished record.
    pub fn play(&mut self, mut game: ActiveGame) -> Result<Record> {
        if !(game.record.would_spoil(Day::today()) && self.console.has_full_screen()) {
            return self.run(&mut game, false).map(|_| game.record);
        }
        // Nothing of the daily word may stay in view for the next player.
        self.console().set_full_screen(true)?;
        let played = self.run(&mut game, false).and_then(|_| self.offer_review());
        self.console().set_full_screen(false)?;
        let paused = if game.record.is_finished() { None } else { game.number() };
        played.inspect_err(|error| self.say_how_to_resume(paused, error)).map(|()| game.record)
    }

    pub fn resign(&mut self, mut game: ActiveGame) -> Result<Record> {
        game.act(&Input::Resign, self.store)?;
        self.play(game)
    }

    pub fn wants_another(&mut self, question: &str) -> Result<bool> {
        let is_wanted = self.ask_next(Next::Question(question), false)? == Answer::Yes;
        if is_wanted {
            self.say("")?;
        }
        Ok(is_wanted)
    }

    /// Offers the latest game's review when no other game follows, unless that has been done.
    pub fn offer_review(&mut self) -> Result<()> {
        if self.latest.is_some() { self.ask_next(Next::Nothing, false).map(drop) } else { Ok(()) }
    }

    /// Asks what follows a game, showing its review as often as that is asked for.
    pub(super) fn ask_next(&mut self, next: Next<'_>, can_undo: bool) -> Result<Answer> {
        let latest = self.latest.take();
        let offer = Offer { next, can_undo, has_review: latest.is_some() };
        loop {
            let console = self.console();
            match (console.ask_next(&offer)?, latest.clone()) {
                (Answer::Review, Some((game, words))) => {
                    let was_full_screen = console.set_full_screen(true)?;
                    console.show_working()?;
                    browse::review(console, &GameReview::on(game, words, None, None)?)?;
                    console.set_full_screen(was_full_screen)?;
                }
                (answer, _) => return Ok(answer),
            }
        }
    }

    pub(super) fn run(&mut self, game: &mut ActiveGame, mut can_go_back: bool) -> Result<Ended> {
        let heading = game.heading() + if self.store.is_none() { " · practice" } else { "" };
        let mut is_new = true;
        loop {
            let round = game.view();
            let message = game.event.map(|event| round.message(event));
            let view =
                View { heading: &heading, round: &round, message: message.as_deref(), is_new };
            if game.round.is_over() {
                self.console().show_end(&view)?;
                self.say(&round.ending())?;
                self.print_meaning(game)?;
                let stored =
                    StoredGame { number: game.number().unwrap_or(0), record: game.record.clone() };
                self.latest = Some((stored, game.words.clone()));
                return self.print_summary(game).map(|()| Ended::Over);
            }
            let input = self.console().ask_move(&view);
            let input = input.inspect_err(|error| self.say_how_to_resume(game.number(), error))?;
            let event = game.act(&input, self.store)?;
            if event.changed_the_game() {
                can_go_back = false;
            } else if can_go_back && matches!(event, Event::Ghost(ghost::Event::NothingToTakeBack))
            {
                return Ok(Ended::WentBack);
            }
            is_new = false;
        }
    }

    pub(super) fn say_how_to_resume(&mut self, number: Option<i64>, error: &anyhow::Error) {
        if let Some(number) = number
            && error.is::<Stop>()
            && !self.is_in_menu
        {
            let _ = self.say(&format!("Paused. To go on: wordplay resume {number}"));
        }
    }

    fn print_meaning(&mut self, game: &ActiveGame) -> Result<()> {
        let (record, words) = (&game.record, game.words.as_ref());
        if !record.has_whole_word() {
            return Ok(());
        }
        let word = words.map_or(&*record.word, |words| words.spelling(&record.word));
        // A resumed game has its clue, though its list has none.
        let clue = game.round.clue().map(str::to_owned);
        match clue.or_else(|| meaning(word, &record.setup.source, words)) {
            Some(meaning) => self.say(&render::meanings::line(word, &meaning)),
            None => Ok(()),
        }
    }

    fn print_summary(&mut self, game: &ActiveGame) -> Result<()> {
        let record = &game.record;
        if let [seat] = &record.seats[..] {
            self.won += u32::from(seat.score.won());
            self.lost += u32::from(seat.score.lost());
            let score = format!("This sitting: {} won, {} lost.", self.won, self.lost);
            self.say(&score)?;
        }
        if let Some((store, saved)) = self.store.zip(game.saved.as_ref()) {
            let changes = store.standing_changes(saved, record.setup.game().name)?;
            self.say(&render::after_game::text(record, &changes))?;
        }
        let dictionary = record.setup.source.is_built_in_secret().then(Lexicon::english);
        let words = dictionary.as_ref().or(game.words.as_ref());
        let words = words.filter(|words| words.len() <= MOST_WORDS_FOR_A_SUMMARY);
        let mut parts = Vec::new();
        if let Some(words) = words
            && let Ok(summary) = record.setup.rules.summary(&record.transcript(), words)
        {
            parts.push(summary);
        }
        // A person is offered the review with the next question.
        if let Some(number) = game.number()
            && !self.is_interactive()
        {
            parts.push(faint(format!("Review: wordplay show {number}")));
        }
        if parts.is_empty() { Ok(()) } else { self.say(&parts.join("  ")) }
    }
}
