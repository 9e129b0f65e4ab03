//! Adding pupils to a class, and ending it.

use anyhow::Result;

use super::teacher;
use crate::class::ClassName;
use crate::log::Code;
use crate::name::PlayerName;
use crate::store::{Database, Store};
use crate::words::file::roster::{self, Roster};

/// Names that are fit for a register: no two are alike.
pub(crate) struct NewPupils {
    class: ClassName,
    names: Vec<PlayerName>,
    /// The roster's lines that were taken for no pupil.
    pub left_out: Vec<String>,
    /// For a roster that is not Unicode, a word that shows whether it was read rightly.
    pub guessed_encoding: Option<String>,
    /// Those of [`NewPupils::namesakes`] who are the same pupil, come back. The others are new.
    pub returning: Vec<PlayerName>,
}

pub(crate) struct AddedPupils {
    pub change: Option<i64>,
    /// The teacher's code, if this was the database's first class. It is shown this once.
    pub new_code: Option<Code>,
    /// The earlier pupils who have made way for a new one, under their new names.
    pub renamed: Vec<PlayerName>,
    /// Those who are in another class too. One name is one pupil, so each may be a namesake.
    pub in_other_classes: Vec<(PlayerName, ClassName)>,
}

impl NewPupils {
    /// Those who are `named`, and then those of a roster's file or a paste.
    pub fn read(class: &ClassName, named: &[PlayerName], roster: Option<Vec<u8>>) -> Result<Self> {
        let roster = roster.map(|bytes| roster::read(&bytes, class.as_str())).transpose()?;
        let Roster { names, left_out, guessed_encoding } = roster.unwrap_or_default();
        let names = [named, &names].concat();
        roster::ensure_unlike(&names)?;
        Ok(Self { class: class.clone(), names, left_out, guessed_encoding, returning: Vec::new() })
    }

    /// The names that were those of pupils whose classes have all ended, each with the last class.
    pub fn namesakes(&self, store: &Store) -> Result<Vec<(PlayerName, String)>> {
        store.read_and_close(|db| db.former_pupils(&self.names))
    }

    /// Makes the class if it is new.
    pub fn add(&self, store: &Store) -> Result<AddedPupils> {
        let mut earlier = Vec::new();
        for (name, _) in
            self.namesakes(store)?.iter().filter(|(name, _)| !self.returning.contains(name))
        {
            earlier.push(store.read(|db| db.player(name))?);
        }
        let (change, new_code) = teacher::noting_new_code(store, || {
            store.add_to_class(&self.class, &self.names, &self.returning)
        })?;
        let mut in_other_classes = Vec::new();
        for other in store.read(Database::classes)?.iter().filter(|other| other.name != self.class)
        {
            let in_both = self.names.iter().filter(|pupil| other.pupils.contains(pupil));
            in_other_classes.extend(in_both.map(|pupil| (pupil.clone(), other.name.clone())));
        }
        let mut renamed = Vec::new();
        for pupil in earlier {
            let now = store.read(|db| db.follow(&pupil))?.name;
            // One who never played has nothing to keep, and is in no report.
            renamed.extend(Some(now).filter(|now| *now != pupil.name));
        }
        Ok(AddedPupils { change, new_code, renamed, in_other_classes })
    }
}

/// The end of a class's year, before it is done.
pub(crate) struct Ending {
    pub class: ClassName,
    /// The pupils who are removed with their games.
    pub leaving: Vec<PlayerName>,
}

impl Ending {
    /// `with_pupils` takes only those who are in no other class.
    pub fn prepare(db: &Database, name: &ClassName, with_pupils: bool) -> Result<Self> {
        let class = db.own_class(name)?;
        let leaving = if with_pupils { db.pupils_only_in(&class)? } else { Vec::new() };
        Ok(Self { class: class.name, leaving })
    }

    pub fn end(&self, store: &Store) -> Result<Option<i64>> {
        store.remove_class(&self.class, &self.leaving)
    }
}
