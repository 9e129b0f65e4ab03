//! The one play loop: for every game, both input modes, and new and resumed games alike.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::console::{Console, View};
use crate::games::{Effect, Round, Setup, Shortcut};
use crate::lexicon::Lexicon;
use crate::name::PlayerName;
use crate::record::{Record, Seat, StoredGame};
use crate::render;
use crate::store::{Saved, Store};
use crate::system::Stop;
use crate::text::style::faint;
use crate::time::Timestamp;

/// On a longer list, the solvers would keep the player waiting after each game.
const MOST_WORDS_FOR_A_SUMMARY: usize = 500_000;

/// A round, with all that saving it takes.
pub(crate) struct ActiveGame {
    round: Box<dyn Round>,
    record: Record,
    words: Option<Lexicon>,
    /// `None` until the first move, so that a game with no move leaves nothing behind.
    number: Option<i64>,
    heading: String,
}

impl ActiveGame {
    /// `note` follows the game and the list in the heading.
    pub fn new(
        round: Box<dyn Round>,
        setup: Setup,
        players: &[PlayerName],
        words: Option<Lexicon>,
        note: Option<String>,
    ) -> Result<Self> {
        let seat = |(name, score): (&PlayerName, _)| Seat { name: Some(name.clone()), score };
        let started_at = Timestamp::now()?;
        let record = Record {
            id: started_at.new_id(),
            setup: Rc::new(setup),
            started_at,
            finished_at: None,
            word: round.word().to_owned(),
            clue: round.clue().map(str::to_owned),
            moves: String::new(),
            seats: players.iter().zip(round.scores()).map(seat).collect(),
        };
        Ok(Self { round, heading: heading(&record, note), record, words, number: None })
    }

    pub fn resume(store: &Store, StoredGame { number, record }: StoredGame) -> Result<Self> {
        ensure!(
            !record.is_finished(),
            "game {number} is over; `wordplay show {number}` reviews it"
        );
        let words = store.read(|db| db.words_of(&record.setup))?;
        let round = record
            .setup
            .rules
            .resume(&record.transcript(), words.as_ref())
            .with_context(|| format!("cannot resume game {number}"))?;
        let heading = heading(&record, Some(format!("game {number}")));
        Ok(Self { round, record, words, number: Some(number), heading })
    }

    /// Brings the record up to date after a move, and returns the moves before it.
    fn note_move(&mut self) -> Result<String> {
        let (record, moves) = (&mut self.record, self.round.notation());
        record.word = self.round.word().to_owned();
        for (seat, score) in record.seats.iter_mut().zip(self.round.scores()) {
            seat.score = score;
        }
        if self.round.is_over() {
            (record.finished_at, record.clue) = (Some(Timestamp::now()?), None);
        }
        Ok(std::mem::replace(&mut record.moves, moves))
    }

    fn save(&mut self, store: &Store, moves_before: &str) -> Result<Saved> {
        let saved = match self.number {
            None => store.save_new(&self.record, self.words.as_ref()),
            Some(number) => store.save_move(number, moves_before, &self.record),
        };
        let what = if self.record.is_finished() { "the result" } else { "this move" };
        let saved = saved.with_context(|| format!("{what} was not saved"))?;
        self.number = Some(saved.number);
        Ok(saved)
    }
}

fn heading(record: &Record, note: Option<String>) -> String {
    let mut parts = vec![record.setup.game().title];
    if record.seats.len() == 1 {
        parts.extend(record.names());
    }
    parts.push(record.setup.source.name());
    parts.extend(note.as_deref());
    parts.join(" · ")
}

/// Games played one after another at one console.
pub(crate) struct Sitting<'a> {
    console: &'a mut dyn Console,
    /// `None` in practice, which saves nothing.
    pub store: Option<&'a Store>,
    won: u32,
    lost: u32,
}

impl<'a> Sitting<'a> {
    pub fn new(console: &'a mut dyn Console, store: Option<&'a Store>) -> Self {
        Self { console, store, won: 0, lost: 0 }
    }

    /// The console. A person may take any time to answer, so the database is closed first.
    pub fn console(&mut self) -> &mut dyn Console {
        self.store.inspect(|store| store.close());
        self.console
    }

    /// The name that this player's next game goes to.
    pub fn current_name(&self, name: &PlayerName) -> Result<PlayerName> {
        self.store.map_or_else(|| Ok(name.clone()), |store| store.current_name(name))
    }

    /// Plays to the end, and returns the finished record.
    pub fn play(&mut self, game: ActiveGame) -> Result<Record> {
        self.run(game, None)
    }

    pub fn resign(&mut self, game: ActiveGame) -> Result<Record> {
        self.run(game, Some(Shortcut::RESIGN.line.to_owned()))
    }

    pub fn wants_another(&mut self, question: &str) -> Result<bool> {
        let is_wanted = self.console().confirm(question)?;
        if is_wanted {
            self.console().say("")?;
        }
        Ok(is_wanted)
    }

    fn run(&mut self, mut game: ActiveGame, mut decided: Option<String>) -> Result<Record> {
        let seats = game.record.seats.clone();
        let names: Vec<&str> = seats.iter().map(Seat::label).collect();
        let practice = if self.store.is_none() { " · practice" } else { "" };
        let heading = format!("{}{practice}", game.heading);
        let (mut message, mut saved) = (None, None);
        loop {
            let view = View {
                heading: &heading,
                round: &*game.round,
                names: &names,
                message: message.as_deref(),
            };
            if game.round.is_over() {
                self.console().show_end(&view)?;
                self.console().say(&game.round.ending(&names))?;
                self.print_summary(&game, saved)?;
                self.console().ignore_stray_keys()?;
                return Ok(game.record);
            }
            let input = decided.take().map_or_else(|| self.console().ask_move(&view), Ok);
            let input = input.inspect_err(|error| self.say_how_to_resume(&game, error))?;
            let reply = game.round.respond(&input, &names);
            message = Some(reply.message);
            // The move is on disk before the screen shows it.
            if reply.effect == Effect::Moved {
                let moves_before = game.note_move()?;
                saved = self.store.map(|store| game.save(store, &moves_before)).transpose()?;
            }
        }
    }

    fn say_how_to_resume(&mut self, game: &ActiveGame, error: &anyhow::Error) {
        if let Some(number) = game.number.filter(|_| error.is::<Stop>()) {
            let _ = self.console().say(&format!("Paused. To go on: wordplay resume {number}"));
        }
    }

    fn print_summary(&mut self, game: &ActiveGame, saved: Option<Saved>) -> Result<()> {
        let record = &game.record;
        if record.seats.len() == 1 {
            self.won += u32::from(record.seats[0].score.won());
            self.lost += u32::from(record.seats[0].score.lost());
            let score = format!("This sitting: {} won, {} lost.", self.won, self.lost);
            self.console().say(&score)?;
        }
        if let Some((store, saved)) = self.store.zip(saved) {
            let progress = store.progress(saved, record.setup.game().name)?;
            self.console().say(&render::after_game::text(record, &progress))?;
        }
        let dictionary = record.setup.source.is_from_levels().then(Lexicon::english);
        let words = dictionary.as_ref().or(game.words.as_ref());
        let words = words.filter(|words| words.len() <= MOST_WORDS_FOR_A_SUMMARY);
        let summary = words.and_then(|words| {
            record.setup.rules.summary(&record.transcript(), &record.names(), words).ok()
        });
        let pointer = game.number.map(|number| faint(format!("Review: wordplay show {number}")));
        match summary.into_iter().chain(pointer).collect::<Vec<_>>() {
            parts if parts.is_empty() => Ok(()),
            parts => self.console().say(&parts.join("  ")),
        }
    }
}
