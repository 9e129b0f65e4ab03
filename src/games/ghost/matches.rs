//! A match: rounds of Ghost until one player is left.

use std::ops::RangeInclusive;

use crate::games::Score;

const LETTERS: &str = "GHOST";
pub(crate) const LIVES: RangeInclusive<usize> = 1..=LETTERS.len();

/// Players are numbered by their seats in the first round, so a mended name changes nothing.
#[derive(Clone)]
pub(crate) struct Match {
    pub lives: usize,
    /// Each player's last places.
    pub letters: Vec<usize>,
    /// The players who are still in, in the next round's seat order.
    pub seats: Vec<usize>,
}

impl Match {
    pub fn new(players: usize, lives: usize) -> Self {
        Self { lives, letters: vec![0; players], seats: (0..players).collect() }
    }

    /// Counts a finished round and returns its loser, unless it cannot be this match's next.
    pub fn add(&mut self, scores: impl ExactSizeIterator<Item = Score>) -> Option<usize> {
        let is_next = scores.len() == self.seats.len() && self.winner().is_none();
        let (&loser, _) =
            self.seats.iter().zip(scores).find(|(_, score)| is_next && score.lost())?;
        self.letters[loser] += 1;
        self.seats.rotate_left(1);
        self.seats.retain(|&player| self.letters[player] < self.lives);
        Some(loser)
    }

    pub fn rounds_played(&self) -> usize {
        self.letters.iter().sum()
    }

    pub fn winner(&self) -> Option<usize> {
        self.seats.first().copied().filter(|_| self.seats.len() == 1)
    }

    /// `GH···`: a player's letters, and a dot for each life left.
    pub fn badge(&self, player: usize) -> String {
        let taken = self.letters[player];
        format!("{}{}", letters_of(taken), "·".repeat(self.lives.saturating_sub(taken)))
    }
}

/// What so many last places spell.
pub(crate) fn letters_of(last_places: usize) -> &'static str {
    LETTERS.get(..last_places).unwrap_or(LETTERS)
}
