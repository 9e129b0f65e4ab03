//! Each class's register and set lists. Their changes are in the log with the corrections, so they
//! travel the same way, and follow the renames of players and lists.

use serde::{Deserialize, Serialize};

use super::{ListCorrections, Person, PlayerCorrections};
use crate::name::PlayerName;

/// A class is named by the same rules as a player.
pub(crate) type ClassName = PlayerName;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum ClassChange {
    /// Also makes the class, if it is not there.
    Add(Vec<Person>),
    Drop(Vec<Person>),
    /// The digest finds the list if another machine has renamed it meanwhile.
    Set {
        label: String,
        digest: String,
    },
    Unset {
        label: String,
    },
    Remove,
}

/// A class as the log leaves it.
pub(crate) struct Register {
    pub name: ClassName,
    /// Each with the instant of joining.
    joined: Vec<(Person, i64)>,
    /// Labels, in the order set.
    pub lists: Vec<String>,
}

impl Register {
    /// Under their present names, each once, and without those who were removed.
    pub fn pupils(&self, players: &PlayerCorrections) -> Vec<PlayerName> {
        let mut pupils = Vec::new();
        for (person, at) in &self.joined {
            if let Some(Person(name, _)) = players.follow(person, *at)
                && !pupils.contains(name)
            {
                pupils.push(name.clone());
            }
        }
        pupils
    }
}

#[derive(Default)]
pub(crate) struct Registers(pub Vec<Register>);

impl Registers {
    /// `players` and `lists` are as they stand at the instant `at`.
    pub(super) fn change(
        &mut self,
        name: &ClassName,
        change: &ClassChange,
        at: i64,
        players: &PlayerCorrections,
        lists: &ListCorrections,
    ) {
        let adds = matches!(change, ClassChange::Add(_) | ClassChange::Set { .. });
        if adds && !self.0.iter().any(|class| class.name == *name) {
            self.0.push(Register { name: name.clone(), joined: Vec::new(), lists: Vec::new() });
        }
        let Some(class) = self.0.iter_mut().find(|class| class.name == *name) else { return };
        match change {
            ClassChange::Add(pupils) => {
                class.joined.extend(pupils.iter().map(|pupil| (pupil.clone(), at)))
            }
            ClassChange::Drop(pupils) => {
                class.joined.retain(|(person, _)| {
                    pupils.iter().all(|pupil| players.now(pupil) != players.now(person))
                });
            }
            ClassChange::Set { label, digest } => {
                let label = lists.new_label(label, Some(digest)).unwrap_or(label);
                if !class.lists.iter().any(|set| set == label) {
                    class.lists.push(label.to_owned());
                }
            }
            ClassChange::Unset { label } => class.lists.retain(|set| set != label),
            ClassChange::Remove => self.0.retain(|class| class.name != *name),
        }
    }

    pub(super) fn rename_list(&mut self, from: &str, to: &str) {
        for Register { lists, .. } in &mut self.0 {
            if lists.iter().any(|set| set == to) {
                lists.retain(|set| set != from || from == to);
            } else if let Some(set) = lists.iter_mut().find(|set| *set == from) {
                to.clone_into(set);
            }
        }
    }

    pub(super) fn remove_list(&mut self, label: &str) {
        for class in &mut self.0 {
            class.lists.retain(|set| set != label);
        }
    }
}
