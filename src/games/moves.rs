//! Moves, and the notation that records keep them in.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "move", content = "letter", rename_all = "lowercase")]
pub(crate) enum Move {
    /// A letter that the rules accepted.
    Right(char),
    /// A letter that counted against the player.
    Wrong(char),
    Hint(char),
    Resign,
}

impl Move {
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Right(letter) | Self::Wrong(letter) | Self::Hint(letter) => Some(letter),
            Self::Resign => None,
        }
    }
}

/// A move and the seat that made it, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub seat: usize,
    pub made: Move,
}

/// The moves as text. A game whose word does not tell wrong letters from right ones marks them.
pub(crate) fn notation(steps: &[Step], wrong_mark: Option<char>) -> String {
    let signs = steps.iter().flat_map(|step| match step.made {
        Move::Right(letter) => [None, Some(letter)],
        Move::Wrong(letter) => [wrong_mark, Some(letter)],
        Move::Hint(letter) => [Some('?'), Some(letter)],
        Move::Resign => [None, Some('#')],
    });
    signs.flatten().collect()
}

/// Reads the notation back. An unmarked letter comes as `Right`, for the rules to judge.
fn parse(notation: &str) -> impl Iterator<Item = Move> {
    let mut signs = notation.chars();
    std::iter::from_fn(move || {
        Some(match signs.next()? {
            '#' => Move::Resign,
            '?' => Move::Hint(signs.next().unwrap_or('?')),
            '!' => Move::Wrong(signs.next().unwrap_or('!')),
            letter => Move::Right(letter),
        })
    })
}

/// Passes each move, and whether it is the last, to `make`, which says if the rules allow it.
pub(super) fn replay(
    notation: &str,
    mut make: impl FnMut(Move, bool) -> bool,
) -> anyhow::Result<()> {
    let mut moves = parse(notation).enumerate().peekable();
    while let Some((index, made)) = moves.next() {
        let is_last = moves.peek().is_none();
        anyhow::ensure!(
            make(made, is_last),
            "move {} of the moves {} is against the rules",
            index + 1,
            crate::text::quoted(notation)
        );
    }
    Ok(())
}
