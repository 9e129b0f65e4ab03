//! Ghost in the play loop: from what is typed to a move.

use crossterm::event::KeyCode;

use super::{End, GhostState, Letter, Move, Play, judge, screen};
use crate::games::{Effect, Refusal, Reply, Round, Score, Shortcut};
use crate::lexicon::{LONGEST_ENTRY, Lexicon};

const CHALLENGE: Shortcut = Shortcut {
    key: KeyCode::Char('?'),
    line: "challenge",
    label: "challenge",
    in_line_mode: Some("challenge"),
    confirm: Some(("If it leads to a word, you are last.", "Challenge?")),
};
const TO_FRONT: Shortcut = Shortcut {
    key: KeyCode::Left,
    line: "front",
    label: "front",
    in_line_mode: Some("<a for a in front"),
    confirm: None,
};
const TO_BACK: Shortcut =
    Shortcut { key: KeyCode::Right, line: "end", label: "end", in_line_mode: None, confirm: None };

pub(super) struct GhostRound {
    pub state: GhostState,
    pub words: Lexicon,
    /// Where a letter goes that does not say.
    pub end: End,
    /// What stands beside each name, in a match.
    pub badges: Vec<String>,
}

/// What came of an input.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Letter(Letter, Play),
    /// A resignation or a challenge.
    Ended,
    TookBack {
        seat: usize,
        letter: Letter,
    },
    NothingToTakeBack,
    NothingToChallenge,
    ChoseEnd(End),
    TooLong,
    NoHints,
    Refused(Refusal),
}

impl GhostRound {
    pub fn new(state: GhostState, words: Lexicon) -> Self {
        Self { state, words, end: End::Back, badges: Vec::new() }
    }

    fn handle(&mut self, input: &str) -> Result<Event, Refusal> {
        let (rules, state) = (self.state.rules, &mut self.state);
        let is = |shortcut: Shortcut| input.eq_ignore_ascii_case(shortcut.line);
        let is_challenge = rules.bluff && (is(CHALLENGE) || input == "?");
        Ok(match input {
            _ if is(Shortcut::RESIGN) => state.resign().map(|()| Event::Ended)?,
            _ if is(Shortcut::UNDO) => {
                state.take_back().map_or(Event::NothingToTakeBack, |(seat, letter)| {
                    Event::TookBack { seat, letter }
                })
            }
            _ if is_challenge && !state.can_challenge() => Event::NothingToChallenge,
            _ if is_challenge => {
                let has_word = judge::leads_to_a_word(&self.words, rules, state.fragment());
                state.end_with(if has_word { Move::ChallengeLost } else { Move::ChallengeWon })?;
                Event::Ended
            }
            _ if rules.both_ends && (is(TO_FRONT) || input == "<") => Event::ChoseEnd(End::Front),
            _ if rules.both_ends && (is(TO_BACK) || input == ">") => Event::ChoseEnd(End::Back),
            "?" => Event::NoHints,
            _ => self.add(input)?,
        })
    }

    fn add(&mut self, input: &str) -> Result<Event, Refusal> {
        let (rules, state) = (self.state.rules, &mut self.state);
        let (end, typed) = match (input.strip_prefix('<'), input.strip_prefix('>')) {
            (Some(typed), _) if rules.both_ends => (End::Front, typed),
            (_, Some(typed)) if rules.both_ends => (End::Back, typed),
            _ => (self.end, input),
        };
        let key = self.words.matching().typed(typed.trim_start()).ok_or(Refusal::NotALetter)?;
        let letter = if state.has_two_ends() { Letter { end, key } } else { Letter::at_back(key) };
        if state.fragment().chars().count() >= LONGEST_ENTRY {
            return Ok(Event::TooLong);
        }
        let verdict = judge::verdict(&self.words, rules, &letter.added_to(state.fragment()));
        Ok(Event::Letter(letter, state.add(letter, verdict)?))
    }
}

impl Round for GhostRound {
    fn shortcuts(&self) -> Vec<Shortcut> {
        let rules = self.state.rules;
        let can_undo = !self.state.is_over() || self.state.completed().is_some();
        let all = [
            (rules.both_ends, TO_FRONT),
            (rules.both_ends, TO_BACK),
            (rules.bluff, CHALLENGE),
            (can_undo, Shortcut::UNDO),
        ];
        all.into_iter().filter_map(|(applies, shortcut)| applies.then_some(shortcut)).collect()
    }

    fn respond(&mut self, input: &str, names: &[&str]) -> Reply {
        let seat = self.state.seat();
        let event = self.handle(input).unwrap_or_else(Event::Refused);
        self.end = match event {
            Event::ChoseEnd(end) => end,
            Event::Letter(_, Play::Continues) | Event::TookBack { .. } => End::Back,
            _ => self.end,
        };
        let effect = match event {
            Event::Letter(_, Play::AlreadyTried) => Effect::Nothing,
            Event::Letter(..) | Event::Ended | Event::TookBack { .. } => Effect::Changed,
            Event::NothingToTakeBack => Effect::NothingToTakeBack,
            _ => Effect::Nothing,
        };
        Reply { effect, message: screen::message(&self.state, names, seat, event) }
    }

    fn set_badges(&mut self, badges: Vec<String>) {
        self.badges = badges;
    }

    fn notation(&self) -> String {
        self.state.steps().iter().map(|step| step.made.notation()).collect()
    }

    fn word(&self) -> &str {
        self.state.fragment()
    }

    fn scores(&self) -> Vec<Score> {
        self.state.scores()
    }
}
