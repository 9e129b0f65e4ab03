//! Reviews a game of Ghost: incorrect letters, and the moves that gave up a safe position.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::Move;
use super::solver::{Example, Fragment, Solver};
use super::state::GhostState;
use crate::games::{Heading, Review};
use crate::lexicon::Lexicon;
use crate::text::phrase::{abridged, spaced};

const OTHER_WORDS: &str = "its moves do not fit the list";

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

#[derive(Serialize)]
struct TurnAnalysis {
    legal: Vec<char>,
    safe: Vec<char>,
    /// Set when the move gave up a safe position.
    better: Option<Better>,
    /// Set when every legal letter completed a word: those of the words that are fit to show.
    cornered: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Better {
    letter: char,
    word: Option<String>,
}

pub(super) fn summary(state: &GhostState, names: &[&str], words: &Lexicon) -> Result<String> {
    let turns = turns(state, names, Some(words))?;
    let summary = cornering(&turns).or_else(|| turning_point(state, &turns));
    summary.context("the game has no moves")
}

pub(super) fn review(
    state: &GhostState,
    names: &[&str],
    words: Option<&Lexicon>,
) -> Result<Review> {
    let turns = turns(state, names, words)?;
    let row = |(index, turn): (usize, &Turn<'_>)| {
        let completes = index + 1 == turns.len() && state.completed().is_some();
        let letter = String::from_iter(turn.made.letter());
        vec![turn.fragment.clone(), turn.player.to_owned(), letter, turn.note(completes)]
    };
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
        rows: turns.iter().enumerate().map(row).collect(),
        findings,
        data: json!({ "moves": turns }),
    })
}

fn turns<'a>(
    state: &GhostState,
    names: &[&'a str],
    words: Option<&Lexicon>,
) -> Result<Vec<Turn<'a>>> {
    let mut fragment = String::new();
    let mut turns = Vec::new();
    for step in state.steps() {
        let analysis =
            words.map(|words| analyse(state, &fragment, step.made, words)).transpose()?;
        let (player, seat, made) = (names[step.seat], step.seat, step.made);
        turns.push(Turn { player, seat, made, fragment: fragment.clone(), analysis });
        if let Move::Right(letter) = made {
            fragment.push(letter);
        }
    }
    if let (Some(words), Some(word)) = (words, state.completed()) {
        let end = Fragment::find(words, word, state.min_length());
        ensure!(end.is_some_and(Fragment::is_word), OTHER_WORDS);
    }
    Ok(turns)
}

fn analyse(
    state: &GhostState,
    fragment: &str,
    made: Move,
    words: &Lexicon,
) -> Result<TurnAnalysis> {
    let position = Fragment::find(words, fragment, state.min_length());
    let position = position.filter(|position| !position.is_word()).context(OTHER_WORDS)?;
    let legal: Vec<char> = position.moves().map(|(letter, _)| letter).collect();
    let solver = Solver { players: state.players() };
    let safe_moves: Vec<_> = solver.safe_moves(position).collect();
    let safe: Vec<char> = safe_moves.iter().map(|&(letter, _)| letter).collect();
    let keeps_position = match made {
        Move::Right(letter) => safe.contains(&letter),
        Move::Wrong(letter) => {
            ensure!(!legal.contains(&letter), OTHER_WORDS);
            true
        }
        Move::Resign => false,
    };
    let spelled = |example: &Example| words.spelling(&example.word).to_owned();
    let alternatives = safe_moves.into_iter().filter(|_| !keeps_position);
    let better = alternatives
        .map(|(letter, next)| (solver.example(fragment, letter, next), letter))
        .min_by(|(a, _), (b, _)| (a.is_none(), a).cmp(&(b.is_none(), b)))
        .map(|(example, letter)| Better { letter, word: example.map(|example| spelled(&example)) });
    let cornered = position.moves().all(|(_, next)| next.is_word()).then(|| {
        let words = legal.iter().filter_map(|letter| Example::of(&format!("{fragment}{letter}")));
        let mut words: Vec<Example> = words.collect();
        words.sort();
        words.iter().map(spelled).collect()
    });
    Ok(TurnAnalysis { legal, safe, better, cornered })
}

impl Turn<'_> {
    fn note(&self, completes: bool) -> String {
        let event = match self.made {
            Move::Wrong(_) => Some("incorrect"),
            Move::Resign => Some("resigned"),
            _ => completes.then_some("completed the word"),
        };
        let comment = self.analysis.as_ref().map(|analysis| match (&analysis.better, self.made) {
            (_, Move::Wrong(_)) if analysis.legal.len() > 8 => "it leads to no word".to_owned(),
            (_, Move::Wrong(_)) => format!("only {} led to a word", spaced(&analysis.legal)),
            (Some(better), _) if event.is_some() => {
                format!("{} was safe", better.letter_and_word())
            }
            (Some(better), _) => format!("a slip: {} was safe", better.letter_and_word()),
            _ if analysis.cornered.is_some() => "cornered".to_owned(),
            _ if analysis.safe.is_empty() => "no letter was safe".to_owned(),
            _ => "safe".to_owned(),
        });
        let parts: Vec<&str> = event.into_iter().chain(comment.as_deref()).collect();
        parts.join("; ")
    }

    fn when(&self) -> String {
        match self.fragment.as_str() {
            "" => "at the start".to_owned(),
            fragment => format!("at \"{fragment}\""),
        }
    }
}

impl Better {
    fn letter_and_word(&self) -> String {
        let towards = self.word.as_ref().map(|word| format!(" (towards \"{word}\")"));
        format!("{}{}", self.letter, towards.unwrap_or_default())
    }
}

/// The last move at which the loser could still have made sure of not losing.
fn turning_point(state: &GhostState, turns: &[Turn<'_>]) -> Option<String> {
    let losers_turns = || turns.iter().rev().filter(|turn| turn.seat == state.seat());
    let slip =
        losers_turns().find_map(|turn| Some((turn, turn.analysis.as_ref()?.better.as_ref()?)));
    let Some((turn, better)) = slip else {
        let loser = losers_turns().next()?.player;
        return Some(format!(
            "No slip decided this game: {loser} never had a letter that was sure not to lose."
        ));
    };
    let did = turn.made.letter().map_or("resigned".to_owned(), |letter| format!("played {letter}"));
    let (player, when, better) = (turn.player, turn.when(), better.letter_and_word());
    Some(format!("Turning point: {player} {did} {when}, but {better} was sure not to lose."))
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
