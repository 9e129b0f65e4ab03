//! The table of the word of the day, for people.

use super::table::{Column, Table};
use crate::report::today::{DailyScore, Today};
use crate::text::phrase::{counted, joined, listed};
use crate::text::style::{accent, faint};

/// A line has room for so many players.
const MOST_IN_A_LINE: usize = 4;

pub(crate) fn text(today: &Today, max_width: usize) -> String {
    if today.players.is_empty() {
        return "Nobody has played the word of the day this week. To play: wordplay hangman --daily"
            .to_owned();
    }
    let columns = [
        Column::text("Player"),
        Column::label("Today"),
        Column::number("Wrong").minor(1),
        Column::number("Points"),
        Column::number("Week"),
    ];
    let row = |score: &DailyScore| {
        let result = match score.result {
            None => faint("not yet"),
            Some(result) if score.is_clued => format!("{}, with a clue", result.label()),
            Some(result) => result.label().to_owned(),
        };
        vec![
            score.player.to_string(),
            result,
            score.incorrect.map(|count| count.to_string()).unwrap_or_default(),
            score.points.map(|points| points.to_string()).unwrap_or_default(),
            score.week_points.to_string(),
        ]
    };
    let table = Table::new(columns, today.players.iter().map(row)).render(max_width);
    let mut lines = vec![accent(format!("The word of the day, {}", today.date)), table];
    if let leaders @ [first, ..] = &today.leaders()[..] {
        lines.push(format!("{}, with {}.", lead(leaders), counted(first.week_points, "point")));
    }
    lines.join("\n")
}

/// `Today: Red 4, Blue 0 · Red leads the week`, unless nobody has played this week.
pub(crate) fn summary(today: &Today) -> Option<String> {
    let points = |score: &DailyScore| Some(format!("{} {}", score.player, score.points?));
    let mut done: Vec<_> = today.players.iter().filter_map(points).collect();
    if done.len() > MOST_IN_A_LINE {
        let more = done.split_off(MOST_IN_A_LINE - 1).len();
        done.push(format!("{more} more"));
    }
    let mut parts = Vec::new();
    if !done.is_empty() {
        parts.push(format!("Today: {}", joined(done, ", ")));
    }
    if let leaders @ [_, ..] = &today.leaders()[..] {
        parts.push(lead(leaders));
    }
    if parts.is_empty() { None } else { Some(parts.join(" · ")) }
}

fn lead(leaders: &[&DailyScore]) -> String {
    let names = listed(leaders.iter().map(|score| &score.player));
    match leaders.len() {
        1 => format!("{names} leads the week"),
        2 | 3 => format!("{names} lead the week"),
        count => format!("{count} players lead the week"),
    }
}
