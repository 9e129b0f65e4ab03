//! Making changes. Each command checks its request against the present state, and writes one
//! [`Change`]. The effect of a change is defined in `crate::log`.

mod classes;
pub mod erase;
pub mod listing;
pub mod lists;
pub mod permission;
pub mod players;
mod undo;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::{Database, FileId, Store, log, names, tables};
use crate::log::{Change, Id, Kind, Named, State, Step};
use crate::system::host_name;
use crate::text::hex;
use crate::time::Timestamp;

/// A change in the making.
struct Draft<'a> {
    db: &'a Database,
    /// As it is before the change.
    state: &'a State,
    now: Timestamp,
    steps: Vec<Step>,
}

impl Store {
    /// Stores the change that `decide` drafts, and returns its number. `None` if it has no step, or
    /// is not listed.
    fn change(&self, decide: impl FnOnce(&mut Draft<'_>) -> Result<()>) -> Result<Option<i64>> {
        let number = self.write(|db| self.change_in(db, decide))?;
        self.update_standings()?;
        Ok(number)
    }

    fn change_in(
        &self,
        db: &Database,
        decide: impl FnOnce(&mut Draft<'_>) -> Result<()>,
    ) -> Result<Option<i64>> {
        let state = log::state(db)?;
        let mut draft = Draft { db, state: &state, now: Timestamp::now()?, steps: Vec::new() };
        decide(&mut draft)?;
        if draft.steps.is_empty() {
            return Ok(None);
        }
        permission::check(db, &draft.steps)?;
        let change = draft.finish(self.machine(db)?)?;
        let number = log::insert(db, &change, true, FileId::NONE)?;
        tables::refresh(db)?;
        Ok(number)
    }

    /// What people call this machine, with a code that tells two databases on one host apart.
    fn machine(&self, db: &Database) -> Result<String> {
        let place = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let hash = Sha256::digest(format!("{} {}", db.salt()?, place.display()));
        Ok(format!("{}-{}", host_name(), hex(&hash[..2])))
    }
}

impl Draft<'_> {
    /// The player, list or class with this name, which is created if there is none.
    /// Fails for a teacher's, even if the change would have had no effect.
    fn holder(&self, kind: Kind, name: &str) -> Result<Named> {
        let id = self.state.names.id_for(kind, name);
        self.db.ensure_unlocked(id)?;
        if self.state.names.first_name(id).is_none() {
            names::introduce(self.db, &Named::new(id, name))?;
            return Ok(Named::new(id, name));
        }
        Ok(self.named(id))
    }

    fn named(&self, id: Id) -> Named {
        Named::new(id, self.state.names.name(id).unwrap_or_default())
    }

    /// The id for whoever takes this name once it is given up.
    fn next_holder(&self, who: &Named) -> Id {
        self.state.names.free_id(who.id.kind(), &who.name)
    }

    fn rename(&mut self, who: Named, to: &str) {
        self.steps.push(Step::Rename { next: self.next_holder(&who), who, to: to.to_owned() });
    }

    fn finish(self, machine: String) -> Result<Change> {
        // Namesakes count as one only while they share a name. So join them before a step changes
        // or frees it.
        let needs_joins = |step: &&Step| {
            matches!(
                step,
                Step::Rename { .. }
                    | Step::Merge { .. }
                    | Step::RemovePlayer { .. }
                    | Step::EndClass { .. }
            )
        };
        let mut steps = Vec::new();
        for named in self.steps.iter().filter(needs_joins).flat_map(Step::names) {
            for id in self.state.names.aliases(named.id) {
                let join = Step::Join { id, into: named.id };
                if !steps.contains(&join) {
                    steps.push(join);
                }
            }
        }
        steps.extend(self.steps);
        Ok(Change {
            id: self.now.new_id(),
            counter: log::next_counter(self.db, &self.now)?,
            at: self.now,
            machine,
            teachers: self.db.teachers()?,
            is_final: false,
            steps,
        })
    }
}
