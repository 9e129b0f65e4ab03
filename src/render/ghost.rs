//! What a Ghost position looks like.

use super::round::{Event, GhostRound};
use super::{End, GhostState, MIN_LENGTHS, Move, Play, judge};
use crate::games::Screen;
use crate::lexicon::LONGEST_ENTRY;
use crate::text::phrase::{joined, ordinal, spaced};
use crate::text::style::{accent, bad, faint, good, strong};
use crate::text::{padded, widest, width};

impl Screen for GhostRound {
    fn goal(&self) -> &'static str {
        match self.state.rules.both_ends {
            true => "Add to either end; complete no word.",
            false => "Add a letter, but complete no word.",
        }
    }

    fn help(&self) -> String {
        let rules = self.state.rules;
        let add = match rules.both_ends {
            true => "add a letter at either end; the fragment may be any part of a word",
            false => "add a letter",
        };
        let checks = match rules.bluff {
            true => {
                "Letters are not checked, so you may bluff. In place of a letter you may challenge: if the \
                     fragment leads to a word you are last, and otherwise the player before you is."
            }
            false => "A letter that leads to no word is incorrect; the rest rank by those.",
        };
        let of_match = match self.badges.is_empty() {
            true => "",
            false => " Last place takes a letter of GHOST; with no dot left, you are out.",
        };
        let word = word_that_counts(&self.state);
        format!("Take turns to {add}. Whoever completes a {word} is last. {checks}{of_match}")
    }

    fn prompt(&self, names: &[&str]) -> String {
        let end =
            if self.state.has_two_ends() && self.end == End::Front { " in front" } else { "" };
        format!("{}, your letter{end}:", accent(names[self.state.seat()]))
    }

    fn board(&self, names: &[&str]) -> String {
        let fragment = Some(self.state.fragment()).filter(|letters| !letters.is_empty());
        let mut lines = vec![format!("Fragment: {}", fragment.unwrap_or("(empty)"))];
        if !self.state.is_over() {
            lines.extend(self.badge_line(names));
            lines.extend(self.count_line("Incorrect letters", names));
        }
        lines.join("\n")
    }

    fn layouts(&self, names: &[&str], columns: usize) -> Vec<String> {
        let state = &self.state;
        // The blank is where the next letter goes, and the dot is the other end.
        let (front, back) = match self.end {
            _ if state.is_over() => ("", ""),
            _ if !state.has_two_ends() => ("", "_"),
            End::Front => ("_", "·"),
            End::Back => ("·", "_"),
        };
        let letters = format!("{front}{}{back}", state.fragment());
        let shown = Some(spaced(letters.chars())).filter(|wide| width(wide) + 10 <= columns);
        let shown = accent(shown.unwrap_or(letters));
        let line = format!("Fragment: {shown}");
        let border = "─".repeat(width(&shown) + 4);
        let boxed = format!("  ╭{border}╮\n  │  {shown}  │\n  ╰{border}╯");
        if state.is_over() {
            return vec![boxed, line];
        }
        let seats = self.seats(names);
        let brief = self.badge_line(names).or(self.count_line("Incorrect", names));
        let brief = brief.map(|brief| format!("{line}\n{brief}"));
        [format!("{boxed}\n\n{seats}"), format!("{line}\n{seats}")]
            .into_iter()
            .chain(brief)
            .chain([line])
            .collect()
    }

    fn ending(&self, names: &[&str]) -> String {
        let mut lines = Vec::new();
        let mut seats: Vec<_> = names.iter().zip(self.state.scores()).collect();
        seats.sort_by_key(|(_, score)| score.place);
        // In a match only last place matters, and with bluffs all the others tie.
        for (name, score) in
            seats.into_iter().filter(|_| self.badges.is_empty() && !self.state.rules.bluff)
        {
            let result = padded(score.result.map_or("", |result| result.label()), 8);
            let result = match result {
                _ if score.won() => good(result),
                _ if score.lost() => bad(result),
                _ => result,
            };
            let (place, name) =
                (ordinal(score.place.unwrap_or_default()), padded(name, widest(names)));
            lines.push(format!("  {place}  {name}  {result}  {} incorrect", score.incorrect));
        }
        // The word comes last, so that it stays in view in a small window.
        lines.push(self.cause_of_end(names));
        lines.join("\n")
    }
}

impl GhostRound {
    fn cause_of_end(&self, names: &[&str]) -> String {
        let (state, fragment) = (&self.state, self.state.fragment());
        let loser = names[state.seat()];
        match state.steps().last().map(|step| (names[step.seat], step.made)) {
            Some((_, Move::Right(_))) => {
                format!("{loser} completed the word {}.", strong(self.words.spelling(fragment)))
            }
            Some((caller, Move::ChallengeWon)) => {
                let (word, verb, fragment) =
                    (word_that_counts(state), state.rules.verb(), strong(fragment));
                format!("{caller} called the bluff: no {word} {verb} {fragment}. {loser} is last.")
            }
            Some((_, Move::ChallengeLost)) => {
                let word = judge::example(&self.words, state.rules, fragment);
                let word = word.map_or("a word that is not fit to show".to_owned(), strong);
                format!("{loser} challenged, but {fragment} leads to {word}. {loser} is last.")
            }
            _ => format!("{loser} resigned."),
        }
    }

    /// A line for each player, with an arrow at the one to move.
    fn seats(&self, names: &[&str]) -> String {
        let state = &self.state;
        let line = |(seat, name): (usize, &&str)| {
            let name = padded(name, widest(names));
            let badge =
                self.badges.get(seat).map(|badge| format!("  {}", bad(badge))).unwrap_or_default();
            let count = if state.rules.bluff {
                String::new()
            } else {
                format!("{} incorrect", state.incorrect()[seat])
            };
            if seat != state.seat() {
                return format!("    {name}{badge}  {}", faint(count));
            }
            let tried = state.tried();
            let tried = (!tried.is_empty()).then(|| format!("  (not {})", bad(spaced(tried))));
            format!(
                "  {}{badge}  {count}{}",
                accent(format!("> {name}")),
                tried.unwrap_or_default()
            )
        };
        joined(names.iter().enumerate().map(line), "\n")
    }

    fn badge_line(&self, names: &[&str]) -> Option<String> {
        (!self.badges.is_empty()).then(|| by_name("Match", names, &self.badges))
    }

    fn count_line(&self, label: &str, names: &[&str]) -> Option<String> {
        (!self.state.rules.bluff).then(|| by_name(label, names, self.state.incorrect()))
    }
}

/// `seat` is that of the player who typed.
pub(super) fn message(state: &GhostState, names: &[&str], seat: usize, event: Event) -> String {
    let name = names[seat];
    match event {
        Event::Letter(letter, Play::Continues) if letter.end == End::Front => {
            format!("{name} added {} in front.", letter.key)
        }
        Event::Letter(letter, Play::Continues) => format!("{name} added {letter}."),
        Event::Letter(_, Play::Completed) | Event::Ended => String::new(),
        Event::Letter(letter, Play::AlreadyTried) => {
            format!("You already tried {letter}. Try again.")
        }
        Event::Letter(letter, Play::Incorrect) => {
            let (word, verb) = (word_that_counts(state), state.rules.verb());
            bad(format!("No {word} {verb} {}. Try again.", letter.added_to(state.fragment())))
        }
        Event::TookBack { seat, letter } => {
            format!("{}'s {} is taken back.", names[seat], letter.key)
        }
        Event::NothingToTakeBack => "There is no letter to take back.".to_owned(),
        Event::NothingToChallenge => "There is no letter to challenge yet.".to_owned(),
        Event::ChoseEnd(End::Front) => "Your letter goes in front.".to_owned(),
        Event::ChoseEnd(End::Back) => "Your letter goes at the end.".to_owned(),
        Event::TooLong => {
            format!("A fragment has at most {LONGEST_ENTRY} letters, so challenge it.")
        }
        Event::NoHints => "Ghost has no hints.".to_owned(),
        Event::Refused(refusal) => refusal.to_string(),
    }
}

fn word_that_counts(state: &GhostState) -> String {
    match state.rules.min_length {
        length if length == *MIN_LENGTHS.start() => "word".to_owned(),
        length => format!("word of {length}+ letters"),
    }
}

fn by_name(label: &str, names: &[&str], values: &[impl std::fmt::Display]) -> String {
    let pairs = names.iter().zip(values).map(|(name, value)| format!("{name} {value}"));
    format!("{label}: {}", joined(pairs, ", "))
}
