//! The few words with which the full screen ends a round.

use super::ghost::cause_of_end;
use super::puzzle;
use super::round::RoundView;
use crate::games::hangman::{self, Tile};
use crate::games::{Board, Outcome};
use crate::record::MatchScore;
use crate::store::StandingChange;
use crate::text::phrase::{counted, listed};
use crate::text::style::{faint, strong};
use crate::text::{Styled, styled};

/// A streak is worth a cheer from this length.
const LONG_STREAK: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Verdict {
    pub is_celebration: bool,
    pub headline: String,
    /// The line below the headline.
    pub result: Styled,
    /// Printed in the shell when the full screen closes.
    pub for_shell: Styled,
}

/// `changes` are in seat order, and empty in practice.
pub(crate) fn of_round(round: &RoundView, changes: &[StandingChange]) -> Verdict {
    match &round.board {
        Board::Hangman(board) => of_hangman(board, &round.names[0], changes.first()),
        Board::Puzzle(board) => Verdict {
            is_celebration: board.is_won(),
            headline: puzzle::headline(board),
            ..Verdict::default()
        },
        Board::Ghost(board) => {
            let seats = round.names.iter().zip(&board.scores);
            let winners: Vec<_> =
                seats.filter(|(_, score)| score.won()).map(|(name, _)| name).collect();
            let headline = format!(
                "{} {}!",
                listed(&winners),
                if winners.len() == 1 { "wins" } else { "win" }
            );
            let cause = cause_of_end(board, &round.names);
            let result = styled![&cause, format!(" Good game, {}.", round.names[board.seat])];
            Verdict {
                is_celebration: true,
                for_shell: styled![strong(&headline), " ", cause],
                headline,
                result,
            }
        }
    }
}

/// A round of a match, whose loser has just taken a letter.
pub(crate) fn of_match_round(round: &RoundView, score: &MatchScore) -> Verdict {
    let loser = score.latest_loser;
    let (state, name) = (&score.state, score.players[loser].label());
    let headline = match score.winner() {
        Some(winner) => format!("{} wins the match!", winner.label()),
        None if state.is_out(loser) => format!("{name} is out. Well played!"),
        None => format!("{name} takes the {}", state.lives_of(loser).latest_letter()),
    };
    let result = match &round.board {
        Board::Ghost(board) => cause_of_end(board, &round.names),
        _ => Styled::default(),
    };
    let standing = score
        .players
        .iter()
        .enumerate()
        .map(|(player, seat)| format!("{} {}", seat.label(), state.lives_of(player)));
    let for_shell = styled![&result, "\nMatch: ", Styled::join(standing, ", ")];
    Verdict { is_celebration: score.winner().is_some(), headline, result, for_shell }
}

fn of_hangman(board: &hangman::Board, player: &str, change: Option<&StandingChange>) -> Verdict {
    let is_won = board.outcome == Some(Outcome::Won);
    let streak = change.map_or(0, |change| change.after.streak);
    let best_before = change.and_then(|change| change.before).map(|before| before.best_streak);
    let missing = board.tiles.iter().filter(|tile| matches!(tile, Tile::Missed(_))).count();
    let headline = if !is_won && missing == 1 {
        "So close! Only one letter was left.".to_owned()
    } else if !is_won && board.chances > 0 {
        "Better luck with the next word.".to_owned()
    } else if !is_won {
        "Good try! That was a tricky one.".to_owned()
    } else if streak > 1 && best_before.is_some_and(|best| streak > best) {
        format!("A new best: {streak} in a row!")
    } else if streak >= LONG_STREAK {
        format!("{streak} in a row!")
    } else if board.chances == hangman::CHANCES {
        "Perfect! Not one miss!".to_owned()
    } else if board.chances == 1 {
        "Just in time!".to_owned()
    } else {
        format!("You got it, {player}!")
    };
    let mut result = if is_won {
        format!("Won with {}", counted(board.misses.len(), "miss"))
    } else {
        "Lost".to_owned()
    };
    if let Some(StandingChange { before: Some(before), after }) = change
        && before.rated < after.rated
    {
        result += &format!(
            " · rating {} ({:+})",
            after.rating.skill(),
            after.rating.skill() - before.rating.skill()
        );
    }
    if let Some(before) = change.and_then(|change| change.before)
        && !is_won
        && before.streak > 1
    {
        result += &format!(" · your streak ended at {}", before.streak);
    }
    let for_shell = styled![format!("Hangman · {player} · "), strong(board.word()), " · ", &result];
    Verdict { is_celebration: is_won, headline, result: faint(result), for_shell }
}
