//! The solvers' answers, for people.

use super::chart;
use crate::games::{ghost, hangman};
use crate::text::phrase::{counted, percent, spaced};
use crate::text::style::strong;

const LETTERS_SHOWN: usize = 10;

pub(crate) fn hangman(solution: &hangman::solver::LetterOdds, max_width: usize) -> String {
    let fit = if solution.candidates == 1 { "fits" } else { "fit" };
    let fitting = format!("{} {fit}", counted(solution.candidates, "word"));
    let Some(best) = solution.best else {
        return match solution.candidates {
            0 => "No word fits. Check the pattern and the missed letters.".to_owned(),
            _ => format!("{fitting}, and no letter is left to guess."),
        };
    };
    let possible = solution.letters.iter().filter(|odds| odds.hit > 0.0).take(LETTERS_SHOWN);
    let bars: Vec<_> = possible
        .map(|odds| chart::Bar {
            label: odds.letter.to_string(),
            solid: odds.hit,
            shaded: 0.0,
            caption: percent(odds.hit),
        })
        .collect();
    format!(
        "{fitting}. The coach guesses {}.\n{}",
        strong(best),
        chart::bars(&bars, max_width).join("\n")
    )
}

pub(crate) fn ghost(solution: &ghost::solver::SafeLetters) -> String {
    let mut lines = vec![format!("Legal letters: {}", spaced(&solution.legal))];
    if solution.safe.is_empty() {
        lines.push("Safe letters: none. The others can make this player complete a word.".into());
    } else {
        lines.push(format!("Safe letters: {}", strong(spaced(&solution.safe))));
        lines.extend(
            solution
                .examples
                .iter()
                .map(|(letter, word)| format!("  {letter} leads to \"{word}\"")),
        );
    }
    lines.join("\n")
}
