//! Where each holder of a name has gone. Of two corrections of one person, the earlier holds.

use std::collections::HashMap;
use std::iter::successors;

use uuid::Uuid;

use super::Person;
use crate::name::PlayerName;

/// A game's players before any correction, in seat order. `None` is a removed player.
pub(crate) type Origins = Vec<Option<Person>>;

#[derive(Default)]
pub(crate) struct PlayerCorrections {
    /// Has no cycle.
    links: HashMap<Person, Link>,
    /// Whom each new name was first given to, and its spelling.
    renames: HashMap<Person, (Person, PlayerName)>,
    /// The latest reassignment of each seat.
    seats: HashMap<(Uuid, usize), Person>,
}

struct Link {
    to: Person,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    /// A rename or a merge, at this instant.
    Moved(i64),
    /// A removal of the games up to this instant.
    Removed(i64),
}

/// Who has each seat of a game now.
pub(crate) struct Seating {
    pub names: Vec<Option<PlayerName>>,
    /// Whether a seat kept its old name, since its new one has another seat.
    pub keeps_old_name: bool,
}

impl Person {
    fn next_holder(&self) -> Self {
        Self(self.0.clone(), self.1.saturating_add(1))
    }
}

impl PlayerCorrections {
    /// The present holder of a name, to whom a new game under it belongs.
    pub fn holder(&self, name: &PlayerName) -> Person {
        let first = Person(name.clone(), 0);
        self.holders_from(first.clone()).last().unwrap_or(first)
    }

    pub fn holders<'a>(&self, names: impl Iterator<Item = Option<&'a PlayerName>>) -> Origins {
        names.map(|name| name.map(|name| self.holder(name))).collect()
    }

    /// Who takes a name in a rename. With only a change of spelling, that is its next holder.
    pub fn holder_after(&self, from: &Person, name: &PlayerName) -> Person {
        if from.0 == *name { Person(name.clone(), from.1).next_holder() } else { self.holder(name) }
    }

    /// The present name of the last to give this one up, unless they were removed.
    pub fn last_holder_now(&self, name: &PlayerName) -> Option<PlayerName> {
        let former = Person(name.clone(), self.holder(name).1.checked_sub(1)?);
        self.now_unless_removed(&former).map(|now| now.0.clone())
    }

    /// The present name of whoever last gave this one up and has not been removed.
    pub fn new_name(&self, name: &PlayerName) -> Option<PlayerName> {
        self.former_holders(name).last().map(|(_, now)| now.clone())
    }

    /// The present name of a former holder, if a game of the instant `at` can only be theirs.
    pub fn new_name_at(&self, name: &PlayerName, at: i64) -> Option<PlayerName> {
        let (_, now) = self.former_holders(name).find(|&(left_at, _)| at <= left_at)?;
        // Whoever took the name in a rename or a merge brought older games along.
        let holder = self.holder(name);
        let has_older_games = self
            .links
            .values()
            .any(|link| link.to == holder && matches!(link.cause, Cause::Moved(_)));
        if has_older_games { None } else { Some(now.clone()) }
    }

    /// When each gave the name up, oldest first, and their name now. Those removed are left out.
    fn former_holders(&self, name: &PlayerName) -> impl Iterator<Item = (i64, &PlayerName)> {
        self.holders_from(Person(name.clone(), 0)).filter_map(|person| {
            let (person, link) = self.links.get_key_value(&person)?;
            let Cause::Moved(at) = link.cause else { return None };
            Some((at, &self.now_unless_removed(person)?.0))
        })
    }

    /// The spelling that a rename gave to the present holder of this name.
    pub fn spelling(&self, name: &PlayerName) -> Option<&PlayerName> {
        self.renames.get(&self.holder(name)).map(|(_, spelling)| spelling)
    }

    /// Whom a person has become. After a removal, that is the name's next holder.
    pub fn now<'a>(&'a self, person: &'a Person) -> &'a Person {
        self.path(person).last().unwrap_or(person)
    }

    /// The names of a game that was played at the instant `at`.
    pub fn seating(&self, game: Uuid, at: i64, origins: &Origins) -> Seating {
        // A seat whose name is taken goes to the next holder of its old one.
        let choices = |seat: usize| {
            let reassigned = origins[seat].as_ref().and(self.seats.get(&(game, seat)));
            let people = reassigned
                .into_iter()
                .chain(&origins[seat])
                .flat_map(|person| self.holders_from(person.clone()));
            people.map(|person| self.follow(&person, at).map(|now| now.0.clone()))
        };
        let has_moved = |&seat: &usize| {
            choices(seat).next().flatten().as_ref()
                != origins[seat].as_ref().map(|person| &person.0)
        };
        let mut seats: Vec<usize> =
            (0..origins.len()).filter(|&seat| origins[seat].is_some()).collect();
        seats.sort_by_cached_key(has_moved);
        let mut seating = Seating { names: vec![None; origins.len()], keeps_old_name: false };
        for seat in seats {
            let free = choices(seat)
                .enumerate()
                .find(|(_, name)| name.is_none() || !seating.names.contains(name));
            let Some((passed_over, name)) = free else {
                let names =
                    origins.iter().map(|person| person.as_ref().map(|person| person.0.clone()));
                return Seating { names: names.collect(), keeps_old_name: true };
            };
            seating.names[seat] = name;
            seating.keeps_old_name |= passed_over > 0;
        }
        seating
    }

    pub(super) fn rename(&mut self, from: &Person, to: &Person, at: i64) -> Option<String> {
        let earlier = self.renames.insert(to.clone(), (from.clone(), to.0.clone()));
        let rival =
            earlier.map(|(rival, _)| rival).filter(|rival| self.now(rival) != self.now(from));
        let conflict = self.merge(from, to, at);
        // Games that were played under the name that lost belong with the others.
        if conflict.is_some()
            && let Some(now) = self.now_unless_removed(from).cloned()
        {
            self.link(to, now, Cause::Moved(at));
        }
        conflict.or(rival.map(|rival| {
            format!("{rival} and {from} were both renamed to {to}, so they are one player.")
        }))
    }

    pub(super) fn merge(&mut self, from: &Person, to: &Person, at: i64) -> Option<String> {
        let is_repeat = self.links.contains_key(from) && self.now(from) == self.now(to);
        if is_repeat || self.link(from, to.clone(), Cause::Moved(at)) {
            return None;
        }
        // The machine that made this correction has counted the name as given up.
        self.link(from, from.next_holder(), Cause::Moved(at));
        Some(format!("{from} was to become {to}, but {}.", self.what_holds(from)))
    }

    pub(super) fn remove(&mut self, person: &Person, until: i64) -> Option<String> {
        let is_done = self.link(person, person.next_holder(), Cause::Removed(until))
            || self.now_unless_removed(person).is_none();
        if is_done {
            return None;
        }
        Some(format!(
            "{person} was removed, but {}, so only the games that the removing machine had are gone.",
            self.what_holds(person)
        ))
    }

    /// The later reassignment holds, so that one can be put right with another.
    pub(super) fn reassign(
        &mut self,
        game: Uuid,
        seat: usize,
        from: &Person,
        to: &Person,
    ) -> Option<String> {
        let earlier = self.seats.insert((game, seat), to.clone())?;
        let now = self.now(&earlier);
        let is_rival = now != self.now(from) && now != self.now(to);
        is_rival.then(|| {
            format!(
                "{from}'s seat in game {game} was given to {earlier} and later to {to}, who has it."
            )
        })
    }

    fn what_holds(&self, person: &Person) -> String {
        match self.now_unless_removed(person) {
            None => "an earlier removal holds".to_owned(),
            Some(now) => format!("by an earlier correction the name is {now}"),
        }
    }

    /// Returns whether the link was added.
    fn link(&mut self, from: &Person, to: Person, cause: Cause) -> bool {
        let is_free = !self.links.contains_key(from) && self.now(&to) != from;
        if is_free {
            self.links.insert(from.clone(), Link { to, cause });
        }
        is_free
    }

    fn path<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a Person> {
        successors(Some(person), |person| self.links.get(person).map(|link| &link.to))
    }

    /// Whom a person has become, unless a removal takes their game of the instant `at`.
    pub(super) fn follow<'a>(&'a self, person: &'a Person, at: i64) -> Option<&'a Person> {
        let mut links = self.path(person).filter_map(|person| self.links.get(person));
        let is_removed =
            links.any(|link| matches!(link.cause, Cause::Removed(until) if at <= until));
        if is_removed { None } else { Some(self.now(person)) }
    }

    fn now_unless_removed<'a>(&'a self, person: &'a Person) -> Option<&'a Person> {
        self.follow(person, i64::MIN)
    }

    /// This holder of a name, and each later one.
    fn holders_from(&self, person: Person) -> impl Iterator<Item = Person> {
        successors(Some(person), |person| {
            Some(person.next_holder())
                .filter(|next| next != person && self.links.contains_key(person))
        })
    }
}
