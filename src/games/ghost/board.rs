//! What a Ghost position looks like.

use super::table::Table;
use crate::text::phrase::{ordinal, spaced};
use crate::text::style::{accent, bad, faint, good, strong};
use crate::text::{padded, width};

pub(super) fn plain(table: &Table, names: &[&str]) -> String {
    let fragment = Some(table.fragment()).filter(|letters| !letters.is_empty());
    let fragment = format!("Fragment: {}", fragment.unwrap_or("(empty)"));
    if table.is_over() {
        return fragment;
    }
    format!("{fragment}\nIncorrect letters: {}", counts(table, names))
}

pub(super) fn screens(table: &Table, names: &[&str], columns: usize) -> Vec<String> {
    let letters = table.fragment().chars().chain((!table.is_over()).then_some('_'));
    let letters: String = letters.collect();
    let shown = Some(spaced(letters.chars())).filter(|wide| width(wide) + 10 <= columns);
    let shown = accent(shown.unwrap_or(letters));
    let line = format!("Fragment: {shown}");
    let rule = "─".repeat(width(&shown) + 4);
    let boxed = format!("  ╭{rule}╮\n  │  {shown}  │\n  ╰{rule}╯");
    if table.is_over() {
        return vec![boxed, line];
    }
    let seats = seats(table, names);
    let brief = format!("{line}\nIncorrect: {}", counts(table, names));
    vec![format!("{boxed}\n\n{seats}"), format!("{line}\n{seats}"), brief, line]
}

pub(super) fn ending(table: &Table, names: &[&str], word: Option<&str>) -> String {
    let mut lines = Vec::new();
    let mut seats: Vec<_> = names.iter().zip(table.scores()).collect();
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
    let loser = names[table.seat()];
    lines.push(match word {
        Some(word) => format!("{loser} completed the word {}.", strong(word)),
        None => format!("{loser} resigned."),
    });
    lines.join("\n")
}

/// A line for each player, with an arrow at the one to move.
fn seats(table: &Table, names: &[&str]) -> String {
    let line = |(seat, (name, count)): (usize, (&&str, &u32))| {
        let name = padded(name, widest(names));
        if seat != table.seat() {
            return format!("    {name}  {}", faint(format!("{count} incorrect")));
        }
        let tried = table.tried();
        let tried = (!tried.is_empty()).then(|| format!("  (not {})", bad(spaced(tried))));
        format!("  {}  {count} incorrect{}", accent(format!("> {name}")), tried.unwrap_or_default())
    };
    let lines: Vec<String> = names.iter().zip(table.incorrect()).enumerate().map(line).collect();
    lines.join("\n")
}

fn counts(table: &Table, names: &[&str]) -> String {
    let counts = names.iter().zip(table.incorrect()).map(|(name, count)| format!("{name} {count}"));
    counts.collect::<Vec<_>>().join(", ")
}

fn widest(names: &[&str]) -> usize {
    names.iter().map(|name| width(name)).max().unwrap_or_default()
}
