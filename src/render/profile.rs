//! A profile as a page to look at.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::chart::Bar;
use super::leaderboards::marked_skill;
use super::table::{self, Column};
use super::{chart, filter_label, nothing_yet};
use crate::games::Outcome;
use crate::ranking::{Leaderboard, RankedPlayer};
use crate::report::profile::{GameProfile, Profile};
use crate::text::phrase::{counted, number, ordinal, percent, spaced};
use crate::text::style::{accent, bad, good, strong};
use crate::text::wrap;
use crate::time::Day;

const LETTERS_SHOWN: usize = 6;

pub(crate) fn text(whole: &Profile, today: Day, max_width: usize) -> String {
    let mut title = format!("{}{}", accent(&whole.player), filter_label(&whole.filter));
    if whole.daily_streak.max(whole.best_daily_streak) > 0 {
        let (now, best) =
            (counted(whole.daily_streak, "day"), whole.best_daily_streak.max(whole.daily_streak));
        title += &format!("\nDaily streak: {now}, best {best}");
    }
    let mut sections = vec![title];
    for (board, profile) in whole.boards.iter().zip(&whole.games) {
        if let Some(entry) = board.entry(&whole.player) {
            sections.push(summary(board, entry, profile));
            sections.extend(charts(board, entry, profile, max_width));
        }
    }
    sections.push(match whole.activity.last_key_value() {
        None => nothing_yet(&whole.filter),
        Some((&latest, _)) => {
            // After a long break, empty weeks up to today would say nothing.
            let end = whole.filter.until.unwrap_or(today).min(today);
            let end = if (end.minus(60)..=end).contains(&latest) { end } else { latest };
            titled(
                &format!("Activity up to {end}"),
                chart::calendar(&whole.activity, end, max_width),
            )
        }
    });
    wrap(&sections.join("\n\n"), max_width).join("\n")
}

fn titled(title: &str, lines: Vec<String>) -> String {
    format!("{}\n{}", strong(title), lines.join("\n"))
}

fn summary(
    board: &Leaderboard,
    RankedPlayer { skill_rank: rank, standing, unfinished, .. }: &RankedPlayer,
    profile: &GameProfile,
) -> String {
    let mut heading =
        format!("{}: rank {rank} of {}", accent(board.game.title), board.entries.len());
    if let Some(skill) = marked_skill(standing) {
        heading += &format!(", rating {skill}");
    }
    let (won, played) = (number(standing.won), number(standing.played));
    let games = format!("{won} of {played} ({})", percent(standing.win_rate()));
    let form = profile.recent.iter().map(|outcome| match outcome {
        Outcome::Won => good('W'),
        Outcome::Survived => "-".to_owned(),
        Outcome::Lost => bad('L'),
    });
    let mut wrong: Vec<_> = profile.wrong_letters.iter().collect();
    wrong.sort_by_key(|&(_, count)| Reverse(count));
    let wrong = wrong
        .iter()
        .take(LETTERS_SHOWN)
        .map(|(letter, count)| format!("{}×{}", strong(letter), number(count)));
    let longest =
        profile.longest_word_won.iter().map(|best| format!("{} (game {})", best.word, best.number));
    let fastest = profile
        .fastest_win
        .iter()
        .map(|best| format!("{:.1} s, {} (game {})", best.seconds, best.word, best.number));
    let facts = [
        ("Won", games),
        ("Unfinished", if *unfinished > 0 { number(unfinished) } else { String::new() }),
        (
            "Matches won",
            if standing.matches_won > 0 { number(standing.matches_won) } else { String::new() },
        ),
        ("Streak", format!("{}, best {}", standing.streak, standing.best_streak)),
        ("Recent form", form.collect()),
        ("Often wrong", spaced(wrong)),
        ("Longest win", longest.collect()),
        ("Fastest win", fastest.collect()),
        ("Top rating", profile.skills.iter().max().map(i64::to_string).unwrap_or_default()),
    ];
    let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
    facts.fold(heading, |lines, (label, value)| format!("{lines}\n  {label:<11}  {value}"))
}

fn charts(
    board: &Leaderboard,
    entry: &RankedPlayer,
    profile: &GameProfile,
    max_width: usize,
) -> Vec<String> {
    let bar = |label: String, is_won: bool, count: Option<&u64>| {
        let count = count.copied().unwrap_or_default();
        let (solid, shaded) = if is_won { (count as f64, 0.0) } else { (0.0, count as f64) };
        Bar { label, solid, shaded, caption: number(count) }
    };
    if entry.standing.played == 0 {
        return Vec::new();
    }
    let mut charts = Vec::new();
    if profile.skills.len() > 1 {
        let title = format!("  Rating over {}", counted(profile.skills.len(), "game"));
        charts.push(titled(&title, chart::area(&profile.skills, max_width)));
    }
    if !profile.by_level.is_empty() {
        let levels = profile.by_level.iter().map(|level| {
            let (won, played) = (level.won as f64, level.played as f64);
            let caption = format!(
                "{} of {} ({})",
                number(level.won),
                number(level.played),
                percent(won / played)
            );
            Bar {
                label: level.name.clone(),
                solid: won / played,
                shaded: 1.0 - won / played,
                caption,
            }
        });
        charts.push(titled("  Wins by level", chart::bars(&levels.collect::<Vec<_>>(), max_width)));
    }
    if board.game.is_for_one() {
        let rows: BTreeSet<u32> = (0..=5).chain(profile.wins_by_misses.keys().copied()).collect();
        let wins = |misses| bar(format!("{misses:>4}"), true, profile.wins_by_misses.get(&misses));
        let mut bars: Vec<_> = rows.into_iter().map(wins).collect();
        bars.push(bar("lost".to_owned(), false, Some(&entry.standing.lost.into())));
        charts.push(titled("  Wins by misses", chart::bars(&bars, max_width)));
    } else {
        let lowest = profile.places.keys().copied().fold(2, u8::max);
        let place =
            |place| bar(format!("{:>4}", ordinal(place)), place == 1, profile.places.get(&place));
        let places: Vec<_> = (1..=lowest).map(place).collect();
        charts.push(titled("  Places", chart::bars(&places, max_width)));
    }
    charts.extend((!profile.head_to_head.is_empty()).then(|| head_to_head(profile, max_width)));
    charts
}

fn head_to_head(profile: &GameProfile, max_width: usize) -> String {
    let columns = [
        Column::text("Against"),
        Column::number("Ahead"),
        Column::number("Level"),
        Column::number("Behind"),
    ];
    let mut rivals: Vec<_> = profile.head_to_head.iter().collect();
    rivals.sort_by_key(|(_, met)| Reverse(met.ahead + met.level + met.behind));
    let rows = rivals.iter().map(|(name, met)| {
        vec![name.to_string(), number(met.ahead), number(met.level), number(met.behind)]
    });
    let table = table::render(&columns, &rows.collect::<Vec<_>>(), max_width.saturating_sub(2));
    format!("  {}", table.replace('\n', "\n  "))
}
