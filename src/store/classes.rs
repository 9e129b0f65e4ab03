//! Classes: a register of pupils, and the lists that are set for it.

use anyhow::{Result, bail, ensure};

use super::corrections::{log, make};
use super::{Database, Store};
use crate::class::Class;
use crate::corrections::{ClassChange, ClassName, Correction};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::text::natural_order;
use crate::text::phrase::abridged;

impl Database {
    /// In order of name.
    pub fn classes(&self) -> Result<Vec<Class>> {
        self.classes_where(&|_| true)
    }

    pub fn class(&self, name: &ClassName) -> Result<Class> {
        if let Some(class) = self.find_class(name)? {
            return Ok(class);
        }
        let names: Vec<_> = self.classes()?.into_iter().map(|class| class.name).collect();
        ensure!(!names.is_empty(), "there is no class {name}; `wordplay classes add` makes one");
        bail!("there is no class {name}, only {}", abridged(&names, 12))
    }

    /// Whether anyone is on a register.
    pub fn has_pupils(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM players WHERE is_pupil", [])
    }

    fn find_class(&self, name: &ClassName) -> Result<Option<Class>> {
        Ok(self.classes_where(&|other| other == name)?.pop())
    }

    fn classes_where(&self, is_wanted: &dyn Fn(&ClassName) -> bool) -> Result<Vec<Class>> {
        let (log, mut classes) = (log::load(self)?, Vec::new());
        for register in log.classes.0.iter().filter(|register| is_wanted(&register.name)) {
            let mut pupils = register.pupils(&log.players);
            for pupil in &mut pupils {
                *pupil = self.spelling_of(pupil)?;
            }
            pupils.sort_by_cached_key(|pupil| natural_order(pupil.key()));
            let mut lists = Vec::new();
            for list in register.lists.iter().map(|label| Source::from_label(label)) {
                // Another machine may have set a list that was removed here.
                if list.is_built_in() || self.has_list(&list)? {
                    lists.push(list);
                }
            }
            classes.push(Class { name: register.name.clone(), pupils, lists });
        }
        classes.sort_by_cached_key(|class| natural_order(class.name.key()));
        Ok(classes)
    }

    /// The lists that are set for a pupil's classes, in order and each once.
    pub fn lists_set_for(&self, pupil: &PlayerName) -> Result<Vec<Source>> {
        let (mut lists, pupil) = (Vec::new(), self.spelling_of(pupil)?);
        for class in self.classes()?.into_iter().filter(|class| class.pupils.contains(&pupil)) {
            for list in class.lists {
                if !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
        Ok(lists)
    }

    /// The pupils of a class who are in no other.
    pub fn pupils_only_in(&self, class: &Class) -> Result<Vec<PlayerName>> {
        let mut pupils = class.pupils.clone();
        for other in self.classes()?.iter().filter(|other| other.name != class.name) {
            pupils.retain(|pupil| !other.pupils.contains(pupil));
        }
        Ok(pupils)
    }
}

impl Store {
    /// Makes the class if it is new. Adds all of the pupils, or none.
    pub fn add_to_class(&self, class: &ClassName, pupils: &[PlayerName]) -> Result<()> {
        self.correct(|db, known| {
            let (present, mut new) = (db.find_class(class)?, Vec::new());
            for pupil in pupils {
                let pupil = db.spelling_of(pupil)?;
                if present.as_ref().is_none_or(|class| !class.pupils.contains(&pupil)) {
                    new.push(known.holder(&pupil));
                }
            }
            if present.is_some() && new.is_empty() {
                return Ok(Vec::new());
            }
            Ok(vec![Correction::Class { class: class.clone(), change: ClassChange::Add(new) }])
        })
    }

    pub fn drop_from_class(&self, class: &ClassName, pupils: &[PlayerName]) -> Result<()> {
        self.correct(|db, known| {
            let (class, mut leaving) = (db.class(class)?, Vec::new());
            for pupil in pupils {
                let pupil = db.spelling_of(pupil)?;
                ensure!(class.pupils.contains(&pupil), "{pupil} is not in {}", class.name);
                leaving.push(known.holder(&pupil));
            }
            Ok(vec![Correction::Class { class: class.name, change: ClassChange::Drop(leaving) }])
        })
    }

    pub fn set_lists(&self, class: &ClassName, lists: &[Source]) -> Result<()> {
        self.correct(|db, _| {
            let (class, mut changes) = (db.class(class)?, Vec::new());
            for list in lists.iter().filter(|list| !class.lists.contains(list)) {
                let words = match list {
                    Source::File(_) | Source::Theme(_) | Source::Level(_) => {
                        db.list_words(list, false)?
                    }
                    _ => None,
                };
                let Some(words) = words else {
                    bail!("{list} cannot be set; set a saved list, a theme or a level");
                };
                let (label, digest) = (list.to_string(), words.digest().to_owned());
                let change = ClassChange::Set { label, digest };
                changes.push(Correction::Class { class: class.name.clone(), change });
            }
            Ok(changes)
        })
    }

    pub fn unset_lists(&self, class: &ClassName, lists: &[Source]) -> Result<()> {
        self.correct(|db, _| {
            let (class, mut changes) = (db.class(class)?, Vec::new());
            for list in lists {
                ensure!(class.lists.contains(list), "{list} is not set for {}", class.name);
                let change = ClassChange::Unset { label: list.to_string() };
                changes.push(Correction::Class { class: class.name.clone(), change });
            }
            Ok(changes)
        })
    }

    /// Removes the class, and these players with their games.
    pub fn remove_class(&self, class: &ClassName, pupils: &[PlayerName]) -> Result<()> {
        self.correct(|db, known| {
            let mut changes = Vec::new();
            for pupil in pupils {
                changes.push(make::removal_of(db, known, pupil)?);
            }
            changes.push(Correction::Class {
                class: db.class(class)?.name,
                change: ClassChange::Remove,
            });
            Ok(changes)
        })?;
        if pupils.is_empty() { Ok(()) } else { self.erase_deleted_text() }
    }
}
