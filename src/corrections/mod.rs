//! Mends as a log. Who sits in each seat, and what each list is called, follows from the game as it
//! was played and the set of mends, so machines that have the same of both agree.

mod lists;
mod players;

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::name::PlayerName;
use crate::text::printable;
pub(crate) use lists::ListMends;
pub(crate) use players::{Origins, PlayerMends};

/// One holder of a name, with the number of those who gave it up before. This tells a game under
/// an old name, which follows a rename, from one of a newcomer who took that name afterwards.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Person(pub PlayerName, u32);

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Mend {
    Rename {
        from: Person,
        to: Person,
    },
    Merge {
        from: Person,
        to: Person,
    },
    /// Takes the games up to the instant `until`. Later ones, from elsewhere, are a newcomer's.
    Remove {
        person: Person,
        until: i64,
    },
    Reassign {
        game: Uuid,
        seat: usize,
        from: Person,
        to: Person,
    },
    /// Holds for the games on these exact words. The digest is empty for games without one.
    RenameList {
        digest: String,
        from: String,
        to: String,
    },
    /// Takes the contents that were saved up to then.
    RemoveList {
        label: String,
    },
}

/// All that a log of mends comes to.
#[derive(Default)]
pub(crate) struct Mends {
    pub players: PlayerMends,
    pub lists: ListMends,
    /// How each pair of mends that clash was settled, by the instant of the later.
    pub conflicts: Vec<(i64, String)>,
}

impl Mends {
    /// Takes mends with their instants, oldest first.
    pub fn new(log: &[(i64, Mend)]) -> Self {
        let mut mends = Self::default();
        for (at, mend) in log {
            let Self { players, lists, .. } = &mut mends;
            let conflict = match mend {
                Mend::Rename { from, to } => players.rename(from, to, *at),
                Mend::Merge { from, to } => players.merge(from, to, *at),
                Mend::Remove { person, until } => players.remove(person, *until),
                Mend::Reassign { game, seat, from, to } => players.reassign(*game, *seat, from, to),
                Mend::RenameList { digest, from, to } => lists.rename(digest, from, to),
                Mend::RemoveList { label } => {
                    lists.remove(label, *at);
                    None
                }
            };
            mends.conflicts.extend(conflict.map(|conflict| (*at, conflict)));
        }
        mends
    }
}

impl Mend {
    pub fn names(&self) -> Vec<&PlayerName> {
        match self {
            Self::Rename { from, to }
            | Self::Merge { from, to }
            | Self::Reassign { from, to, .. } => vec![&from.0, &to.0],
            Self::Remove { person, .. } => vec![&person.0],
            Self::RenameList { .. } | Self::RemoveList { .. } => Vec::new(),
        }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for Mend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Self::Rename { from, to } => format!("{from} was renamed to {to}."),
            Self::Merge { from, to } => format!("{from} was merged into {to}."),
            Self::Remove { person, .. } => format!("{person} was removed."),
            Self::Reassign { game, from, to, .. } => {
                format!("{from}'s seat in game {game} was given to {to}.")
            }
            Self::RenameList { from, to, .. } => format!("The list {from} was renamed to {to}."),
            Self::RemoveList { label } => format!("The list {label} was removed."),
        };
        formatter.write_str(&printable(&sentence))
    }
}
