//! What came in from other databases.

use crate::mends::Mend;
use crate::store::Received;
use crate::text::phrase::{counted, listed};
use crate::text::printable;

const MENDS_SHOWN: usize = 10;

/// `3 games and 1 list`, unless nothing came.
pub(crate) fn totals(received: &Received) -> Option<String> {
    let counts = [
        (received.games.added, "game"),
        (received.lists, "list"),
        (sentences(&received.mends).len() as u64, "mend"),
        (received.removed_games, "game removal"),
    ];
    let came = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun));
    Some(listed(came)).filter(|text| !text.is_empty())
}

/// The mends, what clashed, and the backup: a line each.
pub(crate) fn details(received: &Received) -> Vec<String> {
    let mut lines: Vec<_> =
        sentences(&received.mends).iter().map(|mend| format!("  {mend}")).collect();
    if lines.len() > MENDS_SHOWN {
        let more = counted(lines.split_off(MENDS_SHOWN).len(), "more mend");
        lines.push(format!("  And {more}."));
    }
    let games = &received.games;
    let differing =
        games.conflicting.describe("game", "with other players or moves on another machine");
    let met = games.unmended.describe("game", "in which two names of one player met");
    let conflicts = [
        differing.map(|games| format!("{games}. Each machine keeps the same one of the two.")),
        met.map(|games| format!("both names stay in {games}.")),
    ];
    let conflicts = received.conflicts.iter().cloned().chain(conflicts.into_iter().flatten());
    lines.extend(conflicts.map(|conflict| format!("Conflict: {conflict}")));
    lines.dedup();
    lines.extend(
        received
            .backup
            .iter()
            .map(|path| format!("Backup: {}", printable(&path.to_string_lossy()))),
    );
    lines
}

/// A list's rename is logged once for each of its contents, and ends with the old label's removal.
fn sentences(mends: &[Mend]) -> Vec<String> {
    let ends_rename = |index: usize| {
        let before = index.checked_sub(1).map(|before| &mends[before]);
        matches!((before, &mends[index]), (Some(Mend::RenameList { from, .. }), Mend::RemoveList { label }) if from == label)
    };
    let mut sentences: Vec<_> = (0..mends.len())
        .filter(|&index| !ends_rename(index))
        .map(|index| mends[index].to_string())
        .collect();
    sentences.dedup();
    sentences
}
