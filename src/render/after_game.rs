//! What a game just changed.

use super::leaderboards::points;
use crate::record::{Record, Seat};
use crate::store::StandingChange;
use crate::text::phrase::number;
use crate::text::style::{bad, good};

pub(crate) fn text(record: &Record, progress: &[StandingChange]) -> String {
    let seats = record.seats.iter().zip(progress).filter(|(seat, _)| seat.name.is_some());
    match record.setup.game().is_for_one() {
        true => {
            let lines = seats.map(|(_, progress)| {
                let (won, lost) = (number(progress.after.won), number(progress.after.lost));
                let streak = streak(progress).map(|streak| format!("  Streak: {streak}"));
                format!("All time: {won} won, {lost} lost.{}", streak.unwrap_or_default())
            });
            lines.collect()
        }
        false => {
            let ratings: Vec<String> = seats.clone().map(rating).collect();
            let winners = seats.filter(|(_, progress)| progress.after.streak > 1);
            let streaks = winners.filter_map(|(seat, progress)| {
                Some(format!("{}'s streak: {}", seat.label(), streak(progress)?))
            });
            let streaks = streaks.collect::<Vec<_>>().join("  ");
            format!("Ratings: {}\n{streaks}", ratings.join("  ")).trim_end().to_owned()
        }
    }
}

fn streak(StandingChange { before, after }: &StandingChange) -> Option<String> {
    match (after.streak, before) {
        (0, Some(before)) if before.streak > 1 => Some(format!("ended at {}.", before.streak)),
        (0, _) => None,
        (streak @ 2.., Some(before)) if streak > before.best_streak => {
            Some(good(format!("{streak}, a new best!")))
        }
        (streak, _) if streak == after.best_streak => Some(format!("{streak}.")),
        (streak, _) => Some(format!("{streak} (best {}).", after.best_streak)),
    }
}

fn rating((seat, StandingChange { before, after }): (&Seat, &StandingChange)) -> String {
    let change = before.map(|before| match after.points() - before.points() {
        gain @ 0.. => format!(" ({})", good(format!("{gain:+}"))),
        loss => format!(" ({})", bad(loss)),
    });
    format!("{} {}{}", seat.label(), points(after), change.unwrap_or_default())
}
