//! The lists that are set for a pupil: first the words that they have not had, then the missed ones.

use anyhow::{Result, ensure};

use super::dealer::{Deal, Dealer};
use super::list_choice::ListChoice;
use super::resume::finish_old_games;
use super::{Sitting, WordList};
use crate::lexicon::Source;
use crate::name::PlayerName;
use crate::store::{Database, Store};
use crate::text::phrase::counted;

pub(crate) struct Homework(Vec<Task>);

/// What is left of one list.
struct Task {
    list: WordList,
    unseen: Vec<String>,
    missed: Vec<String>,
}

impl Homework {
    /// `None` if no list is set for the player.
    pub fn of(db: &Database, pupil: &PlayerName) -> Result<Option<Self>> {
        let mut tasks = Vec::new();
        for source in db.lists_set_for(pupil)? {
            let results = db.results_of(&source, pupil)?;
            let mut task = Task {
                list: WordList::load(db, source, false)?,
                unseen: Vec::new(),
                missed: Vec::new(),
            };
            for word in task.list.words.words() {
                match results.get(word) {
                    None => task.unseen.push(word.to_owned()),
                    Some(result) if result.lost_latest => task.missed.push(word.to_owned()),
                    Some(_) => {}
                }
            }
            tasks.push(task);
        }
        Ok(if tasks.is_empty() { None } else { Some(Self(tasks)) })
    }

    /// `12 words left`, and the like.
    pub fn describe(&self) -> String {
        let unseen: usize = self.0.iter().map(|task| task.unseen.len()).sum();
        let missed: usize = self.0.iter().map(|task| task.missed.len()).sum();
        match (unseen, missed) {
            (0, 0) => "all done".to_owned(),
            (0, _) => format!("{} to try again", counted(missed, "word")),
            _ => format!("{} left", counted(unseen, "word")),
        }
    }

    /// The list whose turn it is, and its words to choose from. Missed words that have been
    /// `retried` wait until the others have had their turn.
    fn next(&self, retried: &[(Source, String)]) -> Option<(&WordList, Vec<&str>)> {
        if let Some(task) = self.0.iter().find(|task| !task.unseen.is_empty()) {
            return Some((&task.list, task.unseen.iter().map(String::as_str).collect()));
        }
        self.0.iter().find_map(|task| {
            let is_due =
                |word: &&String| !retried.contains(&(task.list.source.clone(), word.to_string()));
            let words: Vec<_> = task.missed.iter().filter(is_due).map(String::as_str).collect();
            if words.is_empty() { None } else { Some((&task.list, words)) }
        })
    }

    pub fn next_list(&self) -> Option<&Source> {
        self.next(&[]).map(|(list, _)| &list.source)
    }
}

pub(crate) fn play(
    sitting: &mut Sitting<'_>,
    store: &Store,
    pupil: &PlayerName,
    has_clues: bool,
) -> Result<()> {
    ensure!(
        !store.read(|db| db.lists_set_for(pupil))?.is_empty(),
        "no list is set for {pupil}; `wordplay classes` shows the registers and what is set"
    );
    if !finish_old_games(sitting, pupil, None)? {
        return Ok(());
    }
    let (mut retried, mut has_played) = (Vec::new(), false);
    loop {
        let pupil = store.current_name(pupil)?;
        let Some(homework) = store.read(|db| Homework::of(db, &pupil))? else { return Ok(()) };
        if homework.next(&retried).is_none() {
            retried.clear();
        }
        let Some((list, words)) = homework.next(&retried) else {
            sitting.say(&format!("{pupil}'s homework is all done!"))?;
            return sitting.offer_review();
        };
        if has_played {
            sitting.say(&format!("Homework: {}.", homework.describe()))?;
            if !sitting.wants_another("Next word?")? {
                return Ok(());
            }
        }
        let mut dealer =
            Dealer::for_choice(&ListChoice::Named(list.source.clone()), list.clone(), None)?;
        dealer.start_pass(&words);
        let note = Some(format!("homework, {}", homework.describe()));
        let deal = Deal { note, ..dealer.deal(Some(store), &pupil, &[])? };
        if homework.0.iter().all(|task| task.unseen.is_empty()) {
            retried.push((list.source.clone(), deal.puzzle.secret().to_owned()));
        }
        sitting.play(deal.begin(pupil, has_clues)?)?;
        has_played = true;
    }
}
