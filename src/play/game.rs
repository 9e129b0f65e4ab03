//! A round, with all that saving it takes.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::console::Heading;
use crate::games::ghost::Lives;
use crate::games::{Event, Input, Round, Setup};
use crate::lexicon::{Lexicon, Source};
use crate::name::PlayerName;
use crate::record::{Record, Seat, StoredGame};
use crate::render::round::RoundView;
use crate::store::{Saved, Store};
use crate::text::style::{accent, faint};
use crate::time::Timestamp;

pub(crate) struct ActiveGame {
    pub(super) round: Box<dyn Round>,
    pub(super) record: Record,
    pub(super) words: Option<Lexicon>,
    /// `None` until the first move, so that a game with no move leaves nothing behind.
    pub(super) saved: Option<Saved>,
    /// What the last input did.
    pub(super) event: Option<Event>,
    /// For each seat, in a match.
    pub(super) lives: Vec<Lives>,
    /// See [`RoundView::player_numbers`].
    pub(super) player_numbers: Vec<usize>,
    /// In a party, the score, which takes the place of the name on the full screen.
    pub(super) party: Option<String>,
    /// Ends the heading.
    note: Option<String>,
}

impl ActiveGame {
    pub fn new(
        round: Box<dyn Round>,
        setup: impl Into<Rc<Setup>>,
        players: &[PlayerName],
        words: Option<Lexicon>,
        note: Option<String>,
    ) -> Result<Self> {
        let seat = |(name, score): (&PlayerName, _)| Seat { name: Some(name.clone()), score };
        let started_at = Timestamp::now()?;
        let record = Record {
            id: started_at.new_id(),
            setup: setup.into(),
            started_at,
            finished_at: None,
            word: round.word().to_owned(),
            clue: round.clue().map(str::to_owned),
            moves: String::new(),
            seats: players.iter().zip(round.scores()).map(seat).collect(),
            in_match: None,
        };
        Ok(Self::with_record(round, record, words, note))
    }

    fn with_record(
        round: Box<dyn Round>,
        record: Record,
        words: Option<Lexicon>,
        note: Option<String>,
    ) -> Self {
        Self {
            round,
            record,
            words,
            saved: None,
            event: None,
            lives: Vec::new(),
            player_numbers: Vec::new(),
            party: None,
            note,
        }
    }

    pub fn resume(store: &Store, StoredGame { number, record }: StoredGame) -> Result<Self> {
        ensure!(
            !record.is_finished(),
            "game {number} is over; `wordplay show {number}` reviews it"
        );
        let words = store.read(|db| db.words_of(&record.setup))?;
        let round = record.resume(words.as_ref());
        let round = round.with_context(|| format!("cannot resume game {number}"))?;
        let game = Self::with_record(round, record, words, Some(format!("game {number}")));
        Ok(Self { saved: Some(Saved::earlier(number)), ..game })
    }

    pub(super) fn number(&self) -> Option<i64> {
        self.saved.as_ref().map(|saved| saved.number)
    }

    /// `streak` is that of a player who plays alone.
    pub(super) fn heading(&self, is_practice: bool, streak: u32) -> Heading {
        let (record, setup) = (&self.record, &self.record.setup);
        let mut details = setup.rules.labels();
        details.extend(record.in_match.map(|place| format!("match, round {}", place.round)));
        details.extend(self.note.clone());
        if is_practice {
            details.push("practice".to_owned());
        }
        let player = if let [seat] = &record.seats[..] { Some(seat.label()) } else { None };

        let mut line = vec![setup.game().title];
        line.extend(player);
        line.push(setup.source.name());
        line.extend(details.iter().map(String::as_str));
        let line = line.join(" · ");

        // Ghost's usual list goes without saying.
        if setup.source != Source::English {
            details.insert(0, setup.source.title());
        }
        let title = accent(setup.game().title) + &faint(format!(" · {}", details.join(" · ")));
        let mut corner = player.map(accent).unwrap_or_default();
        if streak > 1 {
            corner += &faint(format!(" · streak {streak}"));
        }
        // The ending has the new score.
        if let Some(score) = &self.party
            && !self.round.is_over()
        {
            corner.clone_from(score);
        }
        Heading { line, title, corner }
    }

    pub(super) fn view(&self) -> RoundView {
        let view = RoundView::new(self.round.board(), &self.record);
        RoundView { lives: self.lives.clone(), player_numbers: self.player_numbers.clone(), ..view }
    }

    /// Acts on an input. A move is on disk before this returns, and so before it is shown.
    pub(super) fn act(&mut self, input: &Input, store: Option<&Store>) -> Result<Event> {
        let event = self.round.act(input).unwrap_or_else(Event::Refused);
        self.event = Some(event);
        if event.changed_the_game() {
            let before = self.update_record()?;
            let what = if self.record.is_finished() { "the result" } else { "this move" };
            if let Some(store) = store {
                let saved = self.save(store, &before);
                self.saved = saved.with_context(|| format!("{what} was not saved"))?;
            }
        }
        Ok(event)
    }

    /// Returns the record as it was.
    fn update_record(&mut self) -> Result<Record> {
        let (before, record) = (self.record.clone(), &mut self.record);
        (record.moves, record.word) = (self.round.notation(), self.round.word().to_owned());
        for (seat, score) in record.seats.iter_mut().zip(self.round.scores()) {
            seat.score = score;
        }
        (record.finished_at, record.clue) = if self.round.is_over() {
            (Some(Timestamp::now()?), None)
        } else {
            (None, self.round.clue().map(str::to_owned))
        };
        Ok(before)
    }

    fn save(&self, store: &Store, before: &Record) -> Result<Option<Saved>> {
        match self.number() {
            None => store.save_new(&self.record, self.words.as_ref()).map(Some),
            Some(number) => store.save_change(number, before, &self.record),
        }
    }
}
