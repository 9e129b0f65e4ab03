//! What parts a word from its clue on a line. Any sign can, if most of the lines have it.

use std::cmp::Reverse;

use super::forms::{is_label, starts_with_ending};
use super::grid::{Row, Style, count_words};
use super::titles::is_plainly_a_title;
use crate::words::letters::{is_accent, is_letter};

/// The signs that may part any number of cells, as in CSV.
pub(super) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// The signs that a plain list may have between its words.
pub(super) const LIST_SIGNS: [char; 7] = ['\t', ',', ';', '，', '；', '、', '،'];
/// Punctuation and emphasis, which belong to the word or the clue.
const NO_SIGNS: &str = "'\"`‘’“”„«»*_!?¿¡&%¨。！？～〜";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator<'a> {
    /// One sign or a run of it, as in `::` or `=>`. All dashes count as `-`, since editors swap them.
    Sign(char),
    /// Two spaces or more.
    Gap,
    /// `brave (adj.) not afraid`, or `brave adj. not afraid`
    Note,
    /// `el gato (the cat)`
    Brackets,
    /// `What melts ice? heat`
    Question,
    /// What `--separator` was given.
    Named(&'a str),
}

impl<'a> Separator<'a> {
    pub fn named(typed: &'a str) -> Self {
        match typed {
            "\t" | "\\t" | "tab" => Self::Sign('\t'),
            "," => Self::Sign(','),
            ";" => Self::Sign(';'),
            "|" => Self::Sign('|'),
            _ => Self::Named(typed),
        }
    }

    pub fn delimiter(self) -> Option<char> {
        DELIMITERS.into_iter().find(|&sign| self == Self::Sign(sign))
    }

    /// Whether a plain list may have it between its words.
    pub fn also_parts_words(self) -> bool {
        self == Self::Gap || LIST_SIGNS.iter().any(|&sign| self == Self::Sign(sign))
    }

    fn is_only_of_cards(self) -> bool {
        matches!(self, Self::Sign('-' | '=' | ':' | '→') | Self::Note)
    }

    /// What stands before its first place in the line, and what after.
    pub fn split_once(self, line: &str) -> Option<(&str, &str)> {
        match self {
            Self::Named(sign) => line.split_once(sign),
            _ => splits(line).find(|split| split.0 == self).map(|(_, word, clue)| (word, clue)),
        }
    }

    /// The one that most of these lines have, if they are a table.
    pub fn find(lines: &[Row<'_>], allows: impl Fn(Self) -> bool) -> Option<Self> {
        let mut found: Vec<Evidence<'_>> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            for (place, (separator, _, clue)) in splits(line.cell(0)).take(20).enumerate() {
                match found.iter().position(|seen| seen.separator == separator) {
                    Some(at) => found[at].note(index, place, clue),
                    None if found.len() < 50 => {
                        found.push(Evidence::new(separator, index, place, clue))
                    }
                    None => {}
                }
            }
        }
        found.retain(|evidence| allows(evidence.separator));
        found.sort_by_key(Evidence::rank);
        found.into_iter().find(|evidence| evidence.makes_a_table(lines)).map(|best| best.separator)
    }
}

/// The word and the clue of a line by itself, if it has a sign that only cards have.
pub(super) fn as_card(line: &str) -> Option<(&str, &str)> {
    let (_, word, clue) = splits(line)
        .take(20)
        .find(|split| split.0.is_only_of_cards() || split.0 == Separator::Sign('\t'))?;
    Some((word.trim(), clue.trim()))
}

/// How one separator is used in some lines.
struct Evidence<'a> {
    separator: Separator<'a>,
    /// The indexes of the lines that have it, in order.
    lines: Vec<usize>,
    /// How many lines have no other separator before it.
    times_first: usize,
    /// How many have it as prose does: a comma or a semicolon, and then a space.
    times_as_prose: usize,
}

impl<'a> Evidence<'a> {
    fn new(separator: Separator<'a>, line: usize, place: usize, clue: &str) -> Self {
        let mut evidence = Self { separator, lines: Vec::new(), times_first: 0, times_as_prose: 0 };
        evidence.note(line, place, clue);
        evidence
    }

    fn note(&mut self, line: usize, place: usize, clue: &str) {
        if self.lines.last() != Some(&line) {
            self.lines.push(line);
            self.times_first += usize::from(place == 0);
            let is_comma = matches!(self.separator, Separator::Sign(',' | ';'));
            self.times_as_prose += usize::from(is_comma && clue.starts_with(' '));
        }
    }

    fn is_prose(&self) -> bool {
        2 * self.times_as_prose > self.lines.len()
    }

    /// The likeliest sorts first. Nobody types a tab by chance, and the last kinds often are part of a cell.
    fn rank(&self) -> impl Ord + use<> {
        let kind = match self.separator {
            Separator::Sign('\t') => 0,
            Separator::Sign('/') => 2,
            Separator::Sign(_) => 1,
            _ => 2,
        };
        (kind, Reverse(self.lines.len()), self.is_prose(), Reverse(self.times_first))
    }

    /// Whether the lines without it are few, not counting titles and the ends of long clues.
    fn makes_a_table(&self, lines: &[Row<'_>]) -> bool {
        let (first, parted) = (self.lines[0], self.lines.len());
        let starts_small = |line: &Row<'_>| line.cell(0).starts_with(char::is_lowercase);
        let is_in_lower_case = self.lines.iter().all(|&index| starts_small(&lines[index]));
        let can_run_on = parted > 1 && !self.is_prose();
        let (mut above, mut headings, mut among, mut run_on) = (0, 0, 0, 0);
        for (index, line) in lines.iter().enumerate() {
            let text = line.cell(0);
            if self.lines.binary_search(&index).is_ok() || is_plainly_a_title(text) {
                continue;
            } else if is_in_lower_case && !starts_small(line) && line.style != Style::Indented {
                headings += 1;
            } else if index < first {
                above += 1;
            } else if can_run_on && (line.style == Style::Indented || count_words(text) >= 3) {
                run_on += 1;
            } else {
                among += 1;
            }
        }
        // With a sign that only cards have, the other lines lose nothing: they are words without clues.
        let is_of_cards = parted > 1 && self.separator.is_only_of_cards();
        let has_enough = parted >= if is_of_cards { among } else { 2 * among };
        parted > above && parted >= headings && has_enough && 4 * parted >= run_on
    }
}

/// Each way to part a line in two, from the left. Signs in brackets do not count.
fn splits(line: &str) -> impl Iterator<Item = (Separator<'static>, &str, &str)> {
    let first_text = line.find(char::is_alphanumeric).unwrap_or(line.len());
    let last_text = line.rfind(char::is_alphanumeric).unwrap_or_default();
    let (mut depth, mut opened) = (0_usize, 0);
    line.char_indices().filter_map(move |(at, character)| {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        match character {
            '(' | '[' | '{' | '（' => {
                opened = if depth == 0 { at } else { opened };
                depth += usize::from(after.contains([')', ']', '}', '）']));
                None
            }
            ')' | ']' | '}' | '）' => {
                let closes = depth == 1 && opened > first_text && line[..opened].ends_with(' ');
                depth = depth.saturating_sub(1);
                let word = &line[..opened];
                match after {
                    "" if closes => Some((
                        Separator::Brackets,
                        word,
                        before[opened..].trim_start_matches(['(', '[', '{', '（']),
                    )),
                    _ if closes && at < last_text && after.starts_with(' ') => {
                        Some((Separator::Note, word, after))
                    }
                    _ => None,
                }
            }
            _ if at < first_text || at > last_text || (depth > 0 && character != '\t') => None,
            '?' if after.starts_with(' ') => Some((Separator::Question, &line[..=at], after)),
            '.' if after.starts_with(' ') => {
                let (word, label) = before.rsplit_once(' ')?;
                (label.starts_with(char::is_lowercase) && is_label(label)).then_some((
                    Separator::Note,
                    word,
                    after,
                ))
            }
            _ => {
                let separator = separator_at(before, character, after)?;
                let is_more =
                    |next| next == character || next == '>' || (character == '…' && next == '.');
                Some((separator, before, after.trim_start_matches(is_more)))
            }
        }
    })
}

fn separator_at(before: &str, character: char, after: &str) -> Option<Separator<'static>> {
    let is_spaced = before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace);
    let is_doubled = after.starts_with([character, '>']);
    let is_sign = match character {
        ' ' => return is_doubled.then_some(Separator::Gap),
        '.' => return after.starts_with("..").then_some(Separator::Sign('…')),
        // In `der Hund, -e` and `der Lehrer, -`, both signs belong to the word.
        ',' => !starts_with_ending(after),
        '-' | '–' | '—' if before.trim_end().ends_with(',') => false,
        '–' | '—' => return Some(Separator::Sign('-')),
        '-' => {
            is_doubled
                || before.ends_with(char::is_whitespace)
                || after.starts_with(char::is_whitespace)
        }
        '/' => is_doubled || is_spaced,
        '#' => is_doubled,
        '\t' => true,
        _ => {
            let is_text =
                character.is_alphanumeric() || is_letter(character) || is_accent(character);
            !is_text
                && !character.is_whitespace()
                && !character.is_control()
                && !NO_SIGNS.contains(character)
        }
    };
    is_sign.then_some(Separator::Sign(character))
}
