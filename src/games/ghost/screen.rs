//! What a Ghost position looks like.

use super::round::Event;
use super::{Ghost, GhostState, MIN_LENGTHS, Play};
use crate::games::Screen;
use crate::text::phrase::{ordinal, spaced};
use crate::text::style::{accent, bad, faint, good, strong};
use crate::text::{padded, width};

impl Screen for Ghost {
    fn goal(&self) -> &'static str {
        "Add a letter, but complete no word."
    }

    fn help(&self) -> String {
        format!(
            "Take turns to add a letter. Whoever completes a {} is last. A letter that leads to \
             no word is incorrect; the rest rank by those.",
            word_that_counts(&self.state)
        )
    }

    fn prompt(&self, names: &[&str]) -> String {
        format!("{}, your letter:", accent(names[self.state.seat()]))
    }

    fn board(&self, names: &[&str]) -> String {
        plain(&self.state, names)
    }

    fn layouts(&self, names: &[&str], columns: usize) -> Vec<String> {
        layouts(&self.state, names, columns)
    }

    fn ending(&self, names: &[&str]) -> String {
        ending(&self.state, names, self.state.completed().map(|keys| self.words.spelling(keys)))
    }
}

/// `name` is that of the player who typed.
pub(super) fn message(state: &GhostState, name: &str, event: Event) -> String {
    match event {
        Event::Letter(letter, Play::Continues) => format!("{name} added {letter}."),
        Event::Letter(_, Play::Completed) | Event::Resigned => String::new(),
        Event::Letter(letter, Play::AlreadyTried) => {
            format!("You already tried {letter}. Try again.")
        }
        Event::Letter(letter, Play::Incorrect) => {
            let (word, fragment) = (word_that_counts(state), state.fragment());
            bad(format!("No {word} starts with {fragment}{letter}. Try again."))
        }
        Event::NoHints => "Ghost has no hints.".to_owned(),
        Event::Refused(refusal) => refusal.to_string(),
    }
}

fn word_that_counts(state: &GhostState) -> String {
    match state.min_length() {
        length if length == *MIN_LENGTHS.start() => "word".to_owned(),
        length => format!("word of {length}+ letters"),
    }
}

fn plain(state: &GhostState, names: &[&str]) -> String {
    let fragment = Some(state.fragment()).filter(|letters| !letters.is_empty());
    let fragment = format!("Fragment: {}", fragment.unwrap_or("(empty)"));
    if state.is_over() {
        return fragment;
    }
    format!("{fragment}\nIncorrect letters: {}", counts(state, names))
}

fn layouts(state: &GhostState, names: &[&str], columns: usize) -> Vec<String> {
    let letters = state.fragment().chars().chain((!state.is_over()).then_some('_'));
    let letters: String = letters.collect();
    let shown = Some(spaced(letters.chars())).filter(|wide| width(wide) + 10 <= columns);
    let shown = accent(shown.unwrap_or(letters));
    let line = format!("Fragment: {shown}");
    let rule = "─".repeat(width(&shown) + 4);
    let boxed = format!("  ╭{rule}╮\n  │  {shown}  │\n  ╰{rule}╯");
    if state.is_over() {
        return vec![boxed, line];
    }
    let seats = seats(state, names);
    let brief = format!("{line}\nIncorrect: {}", counts(state, names));
    vec![format!("{boxed}\n\n{seats}"), format!("{line}\n{seats}"), brief, line]
}

fn ending(state: &GhostState, names: &[&str], word: Option<&str>) -> String {
    let mut lines = Vec::new();
    let mut seats: Vec<_> = names.iter().zip(state.scores()).collect();
    seats.sort_by_key(|(_, score)| score.place);
    for (name, score) in seats {
        let result = padded(score.result.map_or("", |result| result.label()), 8);
        let result = match result {
            _ if score.won() => good(result),
            _ if score.lost() => bad(result),
            _ => result,
        };
        let (place, name) = (ordinal(score.place.unwrap_or_default()), padded(name, widest(names)));
        lines.push(format!("  {place}  {name}  {result}  {} incorrect", score.incorrect));
    }
    // The word comes last, so that it stays in view in a small window.
    let loser = names[state.seat()];
    lines.push(match word {
        Some(word) => format!("{loser} completed the word {}.", strong(word)),
        None => format!("{loser} resigned."),
    });
    lines.join("\n")
}

/// A line for each player, with an arrow at the one to move.
fn seats(state: &GhostState, names: &[&str]) -> String {
    let line = |(seat, (name, count)): (usize, (&&str, &u32))| {
        let name = padded(name, widest(names));
        if seat != state.seat() {
            return format!("    {name}  {}", faint(format!("{count} incorrect")));
        }
        let tried = state.tried();
        let tried = (!tried.is_empty()).then(|| format!("  (not {})", bad(spaced(tried))));
        format!("  {}  {count} incorrect{}", accent(format!("> {name}")), tried.unwrap_or_default())
    };
    let lines: Vec<String> = names.iter().zip(state.incorrect()).enumerate().map(line).collect();
    lines.join("\n")
}

fn counts(state: &GhostState, names: &[&str]) -> String {
    let counts = names.iter().zip(state.incorrect()).map(|(name, count)| format!("{name} {count}"));
    counts.collect::<Vec<_>>().join(", ")
}

fn widest(names: &[&str]) -> usize {
    names.iter().map(|name| width(name)).max().unwrap_or_default()
}
