//! Corrections as a log. Who sits in each seat, and what each list is called, follows from the game as it
//! was played and the set of corrections, so machines that have the same of both agree.

mod classes;
mod lists;
mod players;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::name::PlayerName;
use crate::text::printable;
pub(crate) use classes::{ClassChange, ClassName, Registers};
pub(crate) use lists::ListCorrections;
pub(crate) use players::{Origins, PlayerCorrections};

/// One holder of a name, with the number of those who gave it up before. This tells a game under
/// an old name, which follows a rename, from one of a newcomer who took that name afterwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Person(pub PlayerName, u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Correction {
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
    Class {
        class: ClassName,
        change: ClassChange,
    },
}

/// All that a log of corrections comes to.
#[derive(Default)]
pub(crate) struct Corrections {
    pub players: PlayerCorrections,
    pub lists: ListCorrections,
    pub classes: Registers,
    /// How each pair of corrections that clash was settled, by the instant of the later.
    pub conflicts: Vec<(i64, String)>,
}

impl Corrections {
    /// Takes corrections with their instants, in any order.
    pub fn new(log: &[(i64, Correction)]) -> Self {
        // Two machines may use the same instant, and must still agree on an order.
        let mut log: Vec<_> = log.iter().collect();
        let json = |correction| serde_json::to_string(correction).ok();
        log.sort_by(|(a, first), (b, second)| {
            a.cmp(b).then_with(|| json(first).cmp(&json(second)))
        });
        let mut corrections = Self::default();
        for (at, correction) in log {
            let Self { players, lists, classes, .. } = &mut corrections;
            let conflict = match correction {
                Correction::Rename { from, to } => players.rename(from, to, *at),
                Correction::Merge { from, to } => players.merge(from, to, *at),
                Correction::Remove { person, until } => players.remove(person, *until),
                Correction::Reassign { game, seat, from, to } => {
                    players.reassign(*game, *seat, from, to)
                }
                Correction::RenameList { digest, from, to } => {
                    classes.rename_list(from, to);
                    lists.rename(digest, from, to)
                }
                Correction::RemoveList { label } => {
                    lists.remove(label, *at);
                    classes.remove_list(label);
                    None
                }
                Correction::Class { class, change } => {
                    classes.change(class, change, *at, players, lists);
                    None
                }
            };
            corrections.conflicts.extend(conflict.map(|conflict| (*at, conflict)));
        }
        corrections
    }
}

impl Correction {
    pub fn is_about_lists(&self) -> bool {
        match self {
            Self::RenameList { .. } | Self::RemoveList { .. } => true,
            Self::Rename { .. }
            | Self::Merge { .. }
            | Self::Remove { .. }
            | Self::Reassign { .. }
            | Self::Class { .. } => false,
        }
    }

    pub fn names(&self) -> Vec<&PlayerName> {
        match self {
            Self::Rename { from, to }
            | Self::Merge { from, to }
            | Self::Reassign { from, to, .. } => vec![&from.0, &to.0],
            Self::Remove { person, .. } => vec![&person.0],
            Self::RenameList { .. } | Self::RemoveList { .. } | Self::Class { .. } => Vec::new(),
        }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for Correction {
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
            Self::Class { class, change: ClassChange::Remove } => {
                format!("The class {class} was removed.")
            }
            Self::Class { class, .. } => format!("The class {class} is new or has changed."),
        };
        formatter.write_str(&printable(&sentence))
    }
}
