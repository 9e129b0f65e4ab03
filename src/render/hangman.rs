//! A Hangman board and its events as text.

use crate::games::hangman::{Board, Event, LetterState, Move, NoHint};
use crate::games::{Outcome, Refusal};
use crate::text::phrase::spaced;
use crate::text::style::{accent, bad, faint, good, strong};
use crate::text::{self, width, wrap};

pub(super) const GOAL: &str = "Type a letter to guess it.";
pub(super) const HELP: &str = "Guess the word, a letter at a time. A wrong letter costs one of six \
    chances. Once a game, a hint unveils a letter for one chance.";
pub(super) const PROMPT: &str = "Your guess:";

pub(super) fn ending(board: &Board) -> String {
    let verdict =
        if board.outcome == Some(Outcome::Won) { good("You won!") } else { bad("You lost.") };
    format!("{verdict} The word was {}.", strong(board.word()))
}

pub(super) fn message(event: Event) -> String {
    match event {
        Event::Made(Move::Right(letter)) => good(format!("Yes, {letter} is in the word.")),
        Event::Made(Move::Wrong(letter)) => bad(format!("No, {letter} is not in the word.")),
        Event::Made(Move::Hint(letter)) => format!("The hint is {letter}, for one chance."),
        Event::Made(Move::Resign) => "You resigned.".to_owned(),
        Event::AlreadyGuessed(letter) => format!("You already guessed {letter}."),
        Event::NoHint(NoHint::Used) => "There is only one hint a game.".to_owned(),
        Event::NoHint(NoHint::LastChance) => {
            "A hint costs a chance, and this is your last.".to_owned()
        }
        Event::NoHint(NoHint::GameOver) => Refusal::GameOver.to_string(),
    }
}

/// The board for key mode, in several sizes, the largest first.
pub(super) fn layouts(board: &Board, columns: usize) -> Vec<String> {
    const DRAWING: usize = 9;
    let beside_drawing = columns.saturating_sub(DRAWING);
    let failed = format!("Failed letters: {}", bad(spaced(&board.failed)));
    let chances = match board.chances {
        left @ 0..=1 => format!("Chances left: {}", bad(left)),
        left => format!("Chances left: {left}"),
    };
    let counts = vec![failed, chances];
    let clue: Vec<String> = board.clue.iter().map(|clue| format!("Clue: {clue}")).collect();
    let letters = &board.alphabet;
    let keyboard = |max_width: usize| -> Vec<String> {
        let rows = letters.len().div_ceil((max_width / 3).clamp(1, 13)).max(1);
        let rows = letters.chunks(letters.len().div_ceil(rows).max(1));
        rows.map(|row| row.iter().map(|&(letter, state)| key(letter, state)).collect()).collect()
    };
    let beside = |drawing: &[String], panel: &[String]| {
        text::beside(drawing, &wrap(&panel.join("\n"), beside_drawing), DRAWING)
    };

    let blank = vec![String::new()];
    let drawing = board.drawing();
    let question = [vec![word(board, columns)], clue].concat();
    let counts_beside_drawing = beside(&drawing, &[&blank[..], &counts].concat());
    let large =
        [&question[..], &blank, &counts_beside_drawing, &blank, &keyboard(columns)].concat();
    let panel = [&counts[..], &keyboard(beside_drawing)].concat();
    let medium = [question.clone(), beside(&drawing[..5], &panel)].concat();
    let small = [question, counts].concat();
    let smallest = vec![word(board, columns)];
    [large, medium, small, smallest].map(|lines| lines.join("\n")).into()
}

/// Spaced where there is room, since many fonts join underscores into a line.
fn word(board: &Board, columns: usize) -> String {
    let places: Vec<_> = board.tiles.iter().map(|tile| tile.as_played()).collect();
    let labelled = |word: String| format!("Word to guess: {}", accent(word));
    let forms = [labelled(places.join(" ")), accent(places.join(" ")), labelled(places.concat())];
    let fitting = forms.into_iter().find(|line| width(line) <= columns);
    fitting.unwrap_or_else(|| accent(places.concat()))
}

/// Brackets mark a hit and dashes a miss, so colour is never the only sign.
fn key(letter: char, state: LetterState) -> String {
    match state {
        LetterState::Wrong => bad(format!("-{letter}-")),
        LetterState::Right => good(format!("[{letter}]")),
        LetterState::Untried => faint(format!(" {letter} ")),
    }
}
