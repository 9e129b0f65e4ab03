//! Reviews a game of Ghost: incorrect letters, bluffs, and the moves that gave up a safe position.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::analysis::{Analyst, Better, OTHER_WORDS, TurnAnalysis};
use super::{End, GhostState, Letter, Move, judge};
use crate::games::{Heading, Review};
use crate::lexicon::Lexicon;
use crate::text::phrase::{abridged, joined, listed, spaced};

/// With two ends, a shorter fragment takes long enough to solve that a player would notice.
const SHORTEST_IN_A_SUMMARY: usize = 2;

/// One move, with the fragment as it stood before.
#[derive(Serialize)]
struct Turn<'a> {
    player: &'a str,
    #[serde(skip)]
    seat: usize,
    #[serde(flatten)]
    made: Move,
    fragment: String,
    #[serde(flatten)]
    analysis: Option<TurnAnalysis>,
}

pub(super) fn summary(state: &GhostState, names: &[&str], words: &Lexicon) -> Result<String> {
    let shortest = if state.rules.both_ends { SHORTEST_IN_A_SUMMARY } else { 0 };
    let turns = turns(state, names, Some(words), shortest)?;
    cornering(&turns).or_else(|| turning_point(state, &turns)).context("no move stands out")
}

pub(super) fn review(
    state: &GhostState,
    names: &[&str],
    words: Option<&Lexicon>,
) -> Result<Review> {
    let turns = turns(state, names, words, 0)?;
    let row = |(index, turn): (usize, &Turn<'_>)| {
        let completes = index + 1 == turns.len() && state.completed().is_some();
        let letter = turn.made.letter().map(Letter::in_words).unwrap_or_default();
        let note = turn.note(completes);
        let advice = format!("{}{}{note}.", turn.action(), if note.is_empty() { "" } else { ": " });
        (vec![turn.fragment.clone(), turn.player.to_owned(), letter, note], advice)
    };
    let (rows, advice) = turns.iter().enumerate().map(row).unzip();
    let mut findings = Vec::new();
    if words.is_some() {
        findings.extend(turning_point(state, &turns));
        findings.extend(cornering(&turns));
        findings.push(
            "After a safe letter, a player can avoid completing a word, whatever the others do."
                .into(),
        );
    }
    Ok(Review {
        headings: ["Fragment", "Player", "Letter", "Note"].map(Heading::Text).into(),
        rows,
        advice,
        findings,
        data: json!({ "moves": turns }),
    })
}

/// Only turns at a fragment of `shortest` letters or more are analysed.
fn turns<'a>(
    state: &GhostState,
    names: &[&'a str],
    words: Option<&Lexicon>,
    shortest: usize,
) -> Result<Vec<Turn<'a>>> {
    let analyst = words.map(|words| Analyst::new(state, words));
    let (mut fragment, mut turns) = (String::new(), Vec::new());
    for step in state.steps() {
        let analysis = match &analyst {
            Some(analyst) if fragment.chars().count() >= shortest => {
                Some(analyst.analyse(&fragment, step.made)?)
            }
            _ => None,
        };
        let (player, seat, made) = (names[step.seat], step.seat, step.made);
        turns.push(Turn { player, seat, made, fragment: fragment.clone(), analysis });
        if let Move::Right(letter) = made {
            fragment = letter.added_to(&fragment);
        }
    }
    if let (Some(words), Some(word)) = (words, state.completed()) {
        ensure!(judge::is_word(words, state.rules, word), OTHER_WORDS);
    }
    Ok(turns)
}

impl Turn<'_> {
    fn note(&self, completes: bool) -> String {
        let is_bluff = self.analysis.as_ref().is_some_and(|analysis| {
            !analysis.can_call_bluff
                && matches!(self.made, Move::Right(letter) if !analysis.legal.contains(&letter))
        });
        let event = match self.made {
            Move::Wrong(_) => Some("incorrect"),
            Move::Resign => Some("resigned"),
            Move::ChallengeWon => return "called the bluff".to_owned(),
            Move::ChallengeLost => Some("challenged, but it leads to a word"),
            Move::Right(_) if is_bluff => Some("a bluff"),
            Move::Right(_) => completes.then_some("completed the word"),
        };
        let comment = self.analysis.as_ref().map(|analysis| match (&analysis.better, self.made) {
            _ if analysis.can_call_bluff => "could have called the bluff".to_owned(),
            (_, Move::Wrong(_)) if analysis.legal.len() > 8 => "it leads to no word".to_owned(),
            (_, Move::Wrong(_)) if analysis.legal.iter().all(|letter| letter.end == End::Back) => {
                format!("only {} led to a word", spaced(&analysis.legal))
            }
            (_, Move::Wrong(_)) => format!(
                "only {} led to a word",
                listed(analysis.legal.iter().map(|letter| letter.in_words()))
            ),
            (Some(better), _) if better.needs_rare_words => {
                format!("only rare words were a way out: {better}")
            }
            (Some(better), _) if event.is_some() => format!("{better} was safe"),
            (Some(better), _) => format!("a slip: {better} was safe"),
            _ if analysis.cornered.is_some() => "cornered".to_owned(),
            _ if analysis.safe.is_empty() => "no letter was safe".to_owned(),
            _ => "safe".to_owned(),
        });
        joined(event.into_iter().chain(comment.as_deref()), "; ")
    }

    fn better(&self) -> Option<&Better> {
        self.analysis.as_ref()?.better.as_ref()
    }

    /// What the player did, and what was sure not to lose, if they could have found that.
    fn slip(&self) -> Option<String> {
        let way_out = match self.better().filter(|better| !better.needs_rare_words) {
            Some(better) => format!("{better} was sure not to lose"),
            None if self.analysis.as_ref()?.can_call_bluff => {
                "could have called the bluff".to_owned()
            }
            None => return None,
        };
        Some(format!("{}, but {way_out}", self.action()))
    }

    /// `Red played e at "gh"`
    fn action(&self) -> String {
        let did = match self.made {
            Move::Right(letter) | Move::Wrong(letter) => format!("played {}", letter.in_words()),
            Move::ChallengeWon | Move::ChallengeLost => "challenged".to_owned(),
            Move::Resign => "resigned".to_owned(),
        };
        format!("{} {did} {}", self.player, self.when())
    }

    fn when(&self) -> String {
        match self.fragment.as_str() {
            "" => "at the start".to_owned(),
            fragment => format!("at \"{fragment}\""),
        }
    }
}

impl std::fmt::Display for Better {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let towards = self.word.as_ref().map(|word| format!(" (towards \"{word}\")"));
        write!(formatter, "{}{}", self.letter.in_words(), towards.unwrap_or_default())
    }
}

/// The last move at which the loser could still have made sure of not losing.
fn turning_point(state: &GhostState, turns: &[Turn<'_>]) -> Option<String> {
    let losers_turns = || turns.iter().rev().filter(|turn| turn.seat == state.seat());
    if let Some(slip) = losers_turns().find_map(Turn::slip) {
        return Some(format!("Turning point: {slip}."));
    }
    let loser = losers_turns().next()?.player;
    let reason = match losers_turns().find_map(|turn| Some((turn.when(), turn.better()?))) {
        _ if losers_turns().any(|turn| turn.analysis.is_none()) => return None,
        Some((when, better)) => format!("{loser}'s only way out took rare words: {better} {when}"),
        None => format!("{loser} never had a letter that was sure not to lose"),
    };
    Some(format!("The loser made no slip: {reason}."))
}

fn cornering(turns: &[Turn<'_>]) -> Option<String> {
    let turn = turns.last()?;
    let analysis = turn.analysis.as_ref()?;
    let left = match analysis.cornered.as_ref()?.as_slice() {
        [word] if analysis.legal.len() == 1 => format!("only \"{word}\" was left"),
        [] => "every letter completed a word".to_owned(),
        words => {
            let words: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
            format!("every letter completed a word: {}", abridged(&words, 5))
        }
    };
    Some(format!("{} was cornered {}, where {left}.", turn.player, turn.when()))
}
