//! A profile as a page to look at.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Career, Profile};
use crate::games::Contest;
use crate::ranking::{Board, Entry};
use crate::record::{Day, Outcome};
use crate::report::boards::{points, season};
use crate::report::table::{self, Column};
use crate::report::{chart, nothing_yet};
use crate::text::phrase::{counted, number, ordinal, percent, spaced};
use crate::text::style::{accent, bad, good, strong};
use crate::text::wrap;

const LETTERS_SHOWN: usize = 6;

impl Profile {
    pub fn text(&self, today: Day, room: usize) -> String {
        let mut title = format!("{}{}", accent(&self.player), season(&self.filter));
        if self.daily_streak > 0 {
            title += &format!("\nDaily streak: {}", counted(self.daily_streak, "day"));
        }
        let mut sections = vec![title];
        for (board, career) in self.boards.iter().zip(&self.careers) {
            if let Some(entry) = board.entry(&self.player) {
                sections.push(summary(board, entry, career));
                sections.extend(charts(board, entry, career, room));
            }
        }
        sections.push(match self.activity.last_key_value() {
            None => nothing_yet(&self.filter),
            Some((&latest, _)) => {
                // After a long break, empty weeks up to today would say nothing.
                let end = self.filter.until.unwrap_or(today).min(today);
                let end = if (end.minus(60)..=end).contains(&latest) { end } else { latest };
                titled(&format!("Activity up to {end}"), chart::calendar(&self.activity, end, room))
            }
        });
        wrap(&sections.join("\n\n"), room).join("\n")
    }
}

fn titled(title: &str, lines: Vec<String>) -> String {
    format!("{}\n{}", strong(title), lines.join("\n"))
}

fn summary(
    board: &Board,
    Entry { rank, standing, unfinished, .. }: &Entry,
    career: &Career,
) -> String {
    let mut heading =
        format!("{}: rank {rank} of {}", accent(board.game.title()), board.entries.len());
    if board.game.contest() == Contest::Table {
        heading += &format!(", rating {}", points(standing));
    }
    let (won, played) = (number(standing.won), number(standing.played));
    let games = format!("{won} of {played} ({})", percent(standing.win_rate()));
    let form = career.recent.iter().map(|outcome| match outcome {
        Outcome::Won => good('W'),
        Outcome::Survived => "-".to_owned(),
        Outcome::Lost => bad('L'),
    });
    let mut wrong: Vec<_> = career.wrong_letters.iter().collect();
    wrong.sort_by_key(|&(_, count)| Reverse(count));
    let wrong = wrong
        .iter()
        .take(LETTERS_SHOWN)
        .map(|(letter, count)| format!("{}×{}", strong(letter), number(count)));
    let longest =
        career.longest_word_won.iter().map(|feat| format!("{} (game {})", feat.word, feat.number));
    let fastest = career
        .fastest_win
        .iter()
        .map(|feat| format!("{:.1} s, {} (game {})", feat.seconds, feat.word, feat.number));
    let facts = [
        ("Won", games),
        ("Unfinished", if *unfinished > 0 { number(unfinished) } else { String::new() }),
        ("Streak", format!("{}, best {}", standing.streak, standing.best_streak)),
        ("Recent form", form.collect()),
        ("Often wrong", spaced(wrong)),
        ("Longest win", longest.collect()),
        ("Fastest win", fastest.collect()),
        ("Top rating", career.points.iter().max().map(i64::to_string).unwrap_or_default()),
    ];
    let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
    facts.fold(heading, |lines, (label, value)| format!("{lines}\n  {label:<11}  {value}"))
}

fn charts(board: &Board, entry: &Entry, career: &Career, room: usize) -> Vec<String> {
    let bar = |label: String, count: Option<&u64>| {
        let count = count.copied().unwrap_or_default();
        (label, count as f64, number(count))
    };
    if entry.standing.played == 0 {
        return Vec::new();
    }
    if board.game.contest() == Contest::Solo {
        let rows: BTreeSet<u32> = (0..=5).chain(career.wins_by_misses.keys().copied()).collect();
        let wins = |misses| bar(format!("{misses:>4}"), career.wins_by_misses.get(&misses));
        let mut bars: Vec<_> = rows.into_iter().map(wins).collect();
        bars.push(bar("lost".to_owned(), Some(&entry.standing.lost.into())));
        return vec![titled("  Wins by misses", chart::bars(&bars, room))];
    }
    let lowest = career.places.keys().copied().fold(2, u8::max);
    let places: Vec<_> = (1..=lowest)
        .map(|place| bar(format!("{:>4}", ordinal(place)), career.places.get(&place)))
        .collect();
    let mut charts = vec![titled("  Places", chart::bars(&places, room))];
    if career.points.len() > 1 {
        let title = format!("  Rating over {}", counted(career.points.len(), "game"));
        charts.push(titled(&title, chart::area(&career.points, room)));
    }
    charts.extend((!career.head_to_head.is_empty()).then(|| head_to_head(career, room)));
    charts
}

fn head_to_head(career: &Career, room: usize) -> String {
    let columns = [
        Column::text("Against"),
        Column::number("Ahead"),
        Column::number("Level"),
        Column::number("Behind"),
    ];
    let mut rivals: Vec<_> = career.head_to_head.iter().collect();
    rivals.sort_by_key(|(_, met)| Reverse(met.ahead + met.level + met.behind));
    let rows = rivals.iter().map(|(name, met)| {
        vec![name.to_string(), number(met.ahead), number(met.level), number(met.behind)]
    });
    let table = table::render(&columns, &rows.collect::<Vec<_>>(), room.saturating_sub(2));
    format!("  {}", table.replace('\n', "\n  "))
}
