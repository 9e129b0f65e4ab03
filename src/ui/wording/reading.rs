//! What is said about how a word file was read: a preview for a person, and a notice for a command.

use crate::text::phrase::{abridged, counted, listed, number};
use crate::text::style::{accent, faint, strong};
use crate::text::{Styled, fill, quoted, styled, widest};
use crate::words::file::{Choice, LeftOut, Reading, Remark, Shape};
use crate::words::{BadEntry, Lexicon, doubtful_spellings, masked};

const LEFT_OUT_SHOWN: usize = 8;
const SPELLINGS_SHOWN: usize = 5;

/// The count, the first entries, doubtful spellings, and the first lines that were left out.
pub(crate) fn preview(title: &str, reading: &Reading, max_width: usize) -> Styled {
    let list = &reading.lexicon;
    let mut lines = vec![styled![strong(title), ": ", count(list)]];
    let column = widest(reading.first_words.iter().map(|word| list.written(word)));
    for word in &reading.first_words {
        let clue = list.clue(word).map(|clue| masked(clue, word)).unwrap_or_default();
        let line = styled!["  ", accent(list.written(word)).padded(column), "  ", clue];
        lines.push(line.trim_end().clipped(max_width));
    }
    if list.len() > reading.first_words.len() {
        lines.push(faint(format!("  and {} more", number(list.len() - reading.first_words.len()))));
    }
    for (word, suggestion) in doubtful_spellings(list).iter().take(SPELLINGS_SHOWN) {
        lines.push(styled!["Check ", accent(list.written(word)), format!(": is it {suggestion}?")]);
    }
    if reading.choices.contains(&Choice::ExactAccents) && !list.matching().exact_accents {
        let advice =
            "Choose exact accents if a plain letter should not also find its accented forms.";
        lines.push(fill(advice, max_width).into());
    }
    lines.extend(keys_warning(list).map(|warning| fill(&warning, max_width).into()));
    if !reading.left_out.is_empty() {
        lines.push("Left out:".into());
        let first = reading.left_out.iter().take(LEFT_OUT_SHOWN);
        lines.extend(first.map(|line| styled!["  ", left_out(line)]));
    }
    let more = reading.count_left_out().saturating_sub(LEFT_OUT_SHOWN as u64);
    if more > 0 {
        lines.push(faint(format!("  and {} more", number(more))));
    }
    Styled::join(lines, "\n")
}

/// What the menu says above the cards of a new list.
pub(crate) fn notes(reading: &Reading) -> Vec<String> {
    let mut notes: Vec<_> =
        changes(reading).iter().map(|change| format!("Note: {change}.")).collect();
    if let Some(word) = &reading.guessed_encoding {
        notes.push(format!("Note: if {word} is wrong, save the file again as UTF-8."));
    }
    let all = reading.count_left_out();
    if all > reading.left_out.len() as u64 {
        notes.push(format!("Note: {} were left out in all.", counted(all, "line")));
    }
    notes.extend(keys_warning(&reading.lexicon));
    notes
}

/// Names the letters beyond a to z that players must type, unless the list is mostly in another alphabet.
fn keys_warning(list: &Lexicon) -> Option<String> {
    let (usual, unusual): (Vec<_>, Vec<_>) = list.alphabet().into_iter().partition(char::is_ascii);
    (!unusual.is_empty() && usual.len() > unusual.len())
        .then(|| format!("Players must type {}: no plain letter stands in.", listed(unusual)))
}

pub(crate) fn count(list: &Lexicon) -> String {
    let (words, clues) = (list.len(), list.clues().lines().count());
    match clues {
        0 => format!("{}, with no clues", counted(words, "word")),
        _ if clues == words => counted(words, "card"),
        _ => format!(
            "{} and {} with no clue",
            counted(clues, "card"),
            counted(words - clues, "word")
        ),
    }
}

pub(crate) fn left_out(LeftOut { text, reason, .. }: &LeftOut) -> Styled {
    styled![format!("{}: ", quoted(text)), faint(reason)]
}

/// What a reading that makes this choice is like.
pub(crate) fn describe(choice: &Choice) -> String {
    match choice {
        Choice::Shape(Shape::Words) => "Words alone, with no clues".to_owned(),
        Choice::Shape(Shape::Cards) | Choice::Columns(..) | Choice::Hyphen => {
            "Cards, with clues".to_owned()
        }
        Choice::Shape(Shape::Categories) => "Words, with their heading as the clue".to_owned(),
        Choice::Phrases => "Each line as one phrase".to_owned(),
        Choice::SwapSides => "Swap sides".to_owned(),
        Choice::Sheet(_, name) => format!("The sheet {}", quoted(name)),
        Choice::ExactAccents => "Exact accents".to_owned(),
    }
}

/// The other plausible reading, with the flags that ask for it.
fn advice(doubt: &Choice) -> Option<String> {
    Some(match doubt {
        Choice::Columns(word, clue) => {
            format!(
                "if each line has a word and its clue, add --column {} --clue-column {}",
                word + 1,
                clue + 1
            )
        }
        Choice::Shape(Shape::Words) => "if all are words to guess, add --read-as words".to_owned(),
        Choice::Shape(Shape::Categories) => {
            "if each line has a heading and its words, add --read-as categories".to_owned()
        }
        Choice::Hyphen => {
            "if the hyphen parts each word from its clue, add --separator -".to_owned()
        }
        _ => return None,
    })
}

/// One line for a command that shows no preview.
pub(crate) fn notice(reading: &Reading) -> Option<String> {
    let list = &reading.lexicon;
    let first_card = reading
        .first_words
        .first()
        .filter(|_| reading.has_guessed_columns || reading.sheet.is_some());
    let start = first_card.map(|word| {
        let clue = list
            .clue(word)
            .map(|clue| format!(" with the clue {}", quoted(clue)))
            .unwrap_or_default();
        format!(
            "it starts at {}{clue}; --column, --clue-column and --read-as choose otherwise",
            quoted(list.written(word))
        )
    });
    let parts: Vec<_> =
        start.into_iter().chain(skipped(reading)).chain(notice_beside_preview(reading)).collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// What the preview does not show, with the flags that would change it.
pub(crate) fn notice_beside_preview(reading: &Reading) -> Option<String> {
    let mut parts = changes(reading);
    if reading.remarks.contains_key(&Remark::Split)
        && matches!(reading.doubt, None | Some(Choice::Phrases))
    {
        parts.push(
            "for phrases use --phrases, and for clues --separator, or --column and --clue-column"
                .to_owned(),
        );
    }
    let other_sheet = |choice: &Choice| match choice {
        Choice::Sheet(_, name) => Some(quoted(name)),
        _ => None,
    };
    let others: Vec<_> = reading.choices.iter().filter_map(other_sheet).collect();
    if let (Some(sheet), [_, ..]) = (&reading.sheet, &others[..]) {
        parts.push(format!(
            "took the sheet {}, and not {}; --sheet takes another",
            quoted(sheet),
            abridged(&others, 20)
        ));
    }
    if reading.lexicon.has_turkish_capital_i() {
        parts.push("read I as ı, since the words are Turkish".to_owned());
    }
    if let Some(word) = &reading.guessed_encoding {
        parts.push(format!(
            "it is not Unicode, so it was read as Windows-1252, which gives {word}; if that is \
             wrong, name its code page, as in --encoding windows-1250"
        ));
    }
    parts.extend(reading.doubt.as_ref().and_then(advice));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// A phrase for each way in which lines were changed on their way into the list.
fn changes(reading: &Reading) -> Vec<String> {
    let mut parts = Vec::new();
    for (remark, cases) in &reading.remarks {
        let (verb, noun, kind) = match remark {
            Remark::Split => ("split", "line", "of several words"),
            Remark::Joined => ("joined", "line", "to the clue above"),
            Remark::OtherSign => ("took as cards", "line", "with another sign"),
            Remark::FirstForm => ("kept the first form of", "entry", "with several"),
            Remark::Clueless => ("took as words", "line", "without a clue"),
            Remark::LongClue => ("cut", "clue", "to 500 characters"),
            _ => continue,
        };
        parts.extend(cases.describe(noun, kind).map(|cases| format!("{verb} {cases}")));
    }
    parts
}

/// Comments and sure headers go without saying.
fn skipped(reading: &Reading) -> Option<String> {
    let mut kinds = Vec::new();
    for (remark, cases) in &reading.remarks {
        kinds.extend(match remark {
            Remark::Unplayable(BadEntry::Punctuation) => {
                cases.describe("entry", "with apostrophes or punctuation, which --phrases keeps")
            }
            Remark::Unplayable(reason) => cases.describe("entry", reason),
            Remark::NotForSpelling => {
                cases.describe("entry", "with spaces or hyphens or punctuation")
            }
            Remark::Title => cases.describe("line", "as headings"),
            Remark::Wordless => cases.describe("row", "without a word"),
            _ => None,
        });
    }
    (!kinds.is_empty()).then(|| format!("skipped {}", listed(kinds)))
}
