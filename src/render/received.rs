//! What came in from other databases.

use std::collections::HashSet;

use crate::corrections::Correction;
use crate::store::Received;
use crate::text::phrase::{Occurrences, counted, listed};
use crate::text::{printable, shown};

const MOST_SHOWN: usize = 10;

/// `3 games and 1 list`, unless nothing came.
pub(crate) fn totals(received: &Received) -> Option<String> {
    let (mut classes, mut corrections) = (HashSet::new(), Vec::new());
    for correction in &received.corrections {
        match correction {
            Correction::Class { class, .. } => _ = classes.insert(class),
            other => corrections.push(other.clone()),
        }
    }
    let counts = [
        (received.games.added, "game"),
        (received.lists.len() as u64, "list"),
        (classes.len() as u64, "class"),
        (sentences(&corrections).len() as u64, "correction"),
        (received.removed_games, "game removal"),
    ];
    let came = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun));
    Some(listed(came)).filter(|text| !text.is_empty())
}

/// The lists, the corrections, what clashed, and the backup: a line each.
pub(crate) fn details(received: &Received) -> Vec<String> {
    let lists = received.lists.iter().map(|(label, (count, before))| {
        let (label, words) = (printable(label), counted(count, "word"));
        match before {
            None => format!("The list {label} is new, with {words}."),
            Some(before) if before == count => {
                format!("The list {label} was saved again, with other words or clues.")
            }
            Some(before) => {
                format!("The list {label} was saved again, with {words} in place of {before}.")
            }
        }
    });
    let mut lines: Vec<_> = sentences(&received.corrections).into_iter().chain(lists).collect();
    if lines.len() > MOST_SHOWN {
        let more = lines.split_off(MOST_SHOWN).len();
        lines.push(format!("And {more} more."));
    }
    lines.extend(received.amended.describe("game", "went").map(|games| format!("{games}.")));
    lines.iter_mut().for_each(|line| line.insert_str(0, "  "));
    let games = &received.games;
    let differing =
        games.conflicting.describe("game", "with other players or moves on another machine");
    let met = games.old_names_kept.describe("game", "in which two names of one player met");
    let conflicts = [
        differing.map(|games| format!("{games}. Each machine keeps the same one of the two.")),
        met.map(|games| format!("both names stay in {games}.")),
    ];
    let conflicts = received.conflicts.iter().cloned().chain(conflicts.into_iter().flatten());
    lines.extend(conflicts.map(|conflict| format!("Conflict: {conflict}")));
    lines.dedup();
    lines.extend(received.backup.iter().map(|path| format!("Backup: {}", shown(path))));
    lines
}

/// A list's rename is logged once for each of its contents, and ends with the old label's removal.
fn sentences(corrections: &[Correction]) -> Vec<String> {
    let (mut sentences, mut renamed) = (Vec::new(), None);
    for correction in corrections {
        if !matches!(correction, Correction::RemoveList { label } if renamed == Some(label)) {
            sentences.push(correction.to_string());
        }
        renamed = match correction {
            Correction::RenameList { from, .. } => Some(from),
            _ => None,
        };
    }
    let mut seen = HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    sentences
}

/// The notice of a file's games that are dated ahead.
pub(crate) fn waiting(file: &str, games: &Occurrences) -> String {
    format!(
        "note: {file} has {}, which can be taken from that day on; check both machines' clocks",
        games.describe("game", "dated more than a day ahead").unwrap_or_default()
    )
}
