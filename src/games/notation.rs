//! What the games' notations for moves have in common.

use std::str::Chars;

use anyhow::{Result, ensure};

use crate::text::quoted;

/// Ends the moves of a game that was resigned.
pub(super) const RESIGN: char = '#';

/// Reads each move with `read`, and passes it to `make` with whether it is the last. `make` says
/// if the rules allow it.
pub(super) fn replay<M>(
    moves: &str,
    read: impl Fn(&mut Chars<'_>) -> Option<M>,
    mut make: impl FnMut(M, bool) -> bool,
) -> Result<()> {
    let (mut characters, mut number) = (moves.chars(), 0);
    while !characters.as_str().is_empty() {
        number += 1;
        let is_allowed =
            read(&mut characters).is_some_and(|made| make(made, characters.as_str().is_empty()));
        ensure!(is_allowed, "move {number} of the moves {} is against the rules", quoted(moves));
    }
    Ok(())
}
