//! What a Hangman position looks like.

use super::Move;
use super::puzzle::{CHANCES, NoHint, Puzzle};
use super::round::Event;
use crate::games::{Outcome, Refusal, Screen};
use crate::lexicon::alphabet_for;
use crate::text::phrase::spaced;
use crate::text::style::{accent, bad, faint, good, strong};
use crate::text::{self, width, wrap};

/// Each digit stands where that stroke goes.
const GALLOWS: [&str; 6] = [" +---+", " |   |", " 1   |", "324  |", "5 6  |", "======="];
const STROKES: [char; CHANCES as usize] = ['O', '|', '/', '\\', '/', '\\'];

impl Screen for Puzzle {
    fn goal(&self) -> &'static str {
        "Type a letter to guess it."
    }

    fn help(&self) -> String {
        "Guess the word, a letter at a time. A wrong letter costs one of six chances. \
         Once a game, a hint unveils a letter for one chance."
            .to_owned()
    }

    fn prompt(&self, _: &[&str]) -> String {
        "Your guess:".to_owned()
    }

    fn board(&self, _: &[&str]) -> String {
        plain(self)
    }

    fn layouts(&self, _: &[&str], columns: usize) -> Vec<String> {
        const DRAWING: usize = 9;
        let beside_drawing = columns.saturating_sub(DRAWING);
        let failed = format!("Failed letters: {}", bad(spaced(self.failed())));
        let chances = match self.chances() {
            left @ 0..=1 => format!("Chances left: {}", bad(left)),
            left => format!("Chances left: {left}"),
        };
        let counts = vec![failed, chances];
        let clue: Vec<String> = clue(self).into_iter().collect();
        let letters = alphabet(self);
        let keyboard = |max_width: usize| -> Vec<String> {
            let rows = letters.len().div_ceil((max_width / 3).clamp(1, 13)).max(1);
            let rows = letters.chunks(letters.len().div_ceil(rows).max(1));
            rows.map(|row| row.iter().map(|&letter| key(self, letter)).collect()).collect()
        };
        let beside = |drawing: &[String], panel: &[String]| {
            text::beside(drawing, &wrap(&panel.join("\n"), beside_drawing), DRAWING)
        };

        let blank = vec![String::new()];
        let drawing = drawing(self);
        let question = |max_width| [vec![word(self, max_width)], clue.clone()].concat();
        let large = [
            &question(columns)[..],
            &blank,
            &beside(&drawing, &[&blank[..], &counts].concat()),
            &blank,
            &keyboard(columns),
        ]
        .concat();
        let medium = [
            question(columns),
            beside(&drawing[..5], &[&counts[..], &keyboard(beside_drawing)].concat()),
        ]
        .concat();
        let small = [question(columns), counts].concat();
        let smallest = vec![word(self, columns)];
        [large, medium, small, smallest].map(|lines| lines.join("\n")).into()
    }

    fn ending(&self, _: &[&str]) -> String {
        let verdict = match self.outcome() {
            Some(Outcome::Won) => good("You won!"),
            _ => bad("You lost."),
        };
        format!("{verdict} The word was {}.", strong(self.secret()))
    }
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
        Event::Refused(refusal) => refusal.to_string(),
    }
}

/// The drawing with the labelled lines below it, without colour.
pub(super) fn plain(puzzle: &Puzzle) -> String {
    let mut lines = drawing(puzzle);
    lines.extend(clue(puzzle));
    lines.push(format!("Word to guess: {}", puzzle.places().concat()));
    lines.push(format!("Failed letters: {}", spaced(puzzle.failed())).trim_end().to_owned());
    lines.push(format!("Chances left: {}", puzzle.chances()));
    lines.join("\n")
}

fn drawing(puzzle: &Puzzle) -> Vec<String> {
    let drawn = &STROKES[..usize::from(CHANCES - puzzle.chances())];
    let ink = |sign: char| match sign.to_digit(10) {
        Some(stroke) => drawn.get(stroke as usize - 1).copied().unwrap_or(' '),
        None => sign,
    };
    GALLOWS.iter().map(|line| line.chars().map(ink).collect()).collect()
}

fn clue(puzzle: &Puzzle) -> Option<String> {
    puzzle.clue.as_ref().map(|clue| format!("Clue: {clue}"))
}

/// Spaced where there is room, since many fonts join underscores into a line.
fn word(puzzle: &Puzzle, columns: usize) -> String {
    let places = puzzle.places();
    let labelled = |word: String| format!("Word to guess: {}", accent(word));
    let forms = [labelled(places.join(" ")), accent(places.join(" ")), labelled(places.concat())];
    let fitting = forms.into_iter().find(|line| width(line) <= columns);
    fitting.unwrap_or_else(|| accent(places.concat()))
}

/// The word's alphabet, and any other letter tried.
fn alphabet(puzzle: &Puzzle) -> Vec<char> {
    let mut letters = alphabet_for(puzzle.secret(), puzzle.matching(), puzzle.list.as_ref());
    for letter in puzzle.moves().filter_map(Move::letter) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    letters
}

/// Brackets mark a hit and dashes a miss, so colour is never the only sign.
fn key(puzzle: &Puzzle, letter: char) -> String {
    match puzzle.move_of(letter) {
        Some(Move::Wrong(_)) => bad(format!("-{letter}-")),
        Some(_) => good(format!("[{letter}]")),
        None => faint(format!(" {letter} ")),
    }
}
