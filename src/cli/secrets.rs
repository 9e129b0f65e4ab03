//! Where a Hangman sitting's words come from, one game after another.

use anyhow::{Context, Result};
use rand::TryRng;

use super::word_options::WordList;
use crate::games::hangman::{self, Dealer, Deck, Puzzle, WordHistory};
use crate::lexicon::{Level, Source};
use crate::name::PlayerName;
use crate::play::ActiveGame;
use crate::ranking::Rating;
use crate::store::Store;
use crate::text::phrase::number;

pub(super) struct Secrets {
    /// One list, or all the levels for words near the player's skill.
    lists: Vec<WordList>,
    order: Order,
    /// The place of the latest word in a pass through the list, from 1.
    place: usize,
}

enum Order {
    Seeded(Box<Deck>),
    UnseenFirst(Dealer),
}

impl Secrets {
    pub fn of(list: WordList, seed: Option<u64>) -> Self {
        let deck = seed.map(|seed| Order::Seeded(Box::new(Deck::new(list.words.clone(), seed))));
        Self {
            lists: vec![list],
            order: deck.unwrap_or(Order::UnseenFirst(Dealer::default())),
            place: 0,
        }
    }

    pub fn near_skill() -> Self {
        Self {
            lists: Level::ALL.map(WordList::level).into(),
            order: Order::UnseenFirst(Dealer::default()),
            place: 0,
        }
    }

    /// Without a store, as in practice, every player is a newcomer.
    pub fn next_game(&mut self, store: Option<&Store>, player: PlayerName) -> Result<ActiveGame> {
        let is_auto = self.lists.len() > 1;
        let (puzzle, list) = match &mut self.order {
            Order::Seeded(deck) => {
                let puzzle = deck.deal();
                self.place = deck.dealt();
                (puzzle, &self.lists[0])
            }
            Order::UnseenFirst(dealer) => {
                let (history, rating) = past(store, &player, &self.lists)?;
                let words = self.lists.iter().flat_map(|list| list.words.words());
                let word = dealer.deal(words, &history, is_auto.then(|| rating.fitting_word()));
                let word = word.context("the list is empty")?;
                let list = self
                    .lists
                    .iter()
                    .find(|list| list.words.contains(word))
                    .unwrap_or(&self.lists[0]);
                self.place = dealer.dealt();
                (Puzzle::from_list(word, &list.words), list)
            }
        };
        let note = match list.source {
            Source::File(_) => {
                Some(format!("word {} of {}", number(self.place), number(list.words.len())))
            }
            _ => is_auto.then(|| "auto".to_owned()),
        };
        let setup = list.setup(puzzle.rules(None));
        let setup = setup.seeded(matches!(self.order, Order::Seeded(_)));
        ActiveGame::new(Box::new(puzzle), setup, &[player], Some(list.words.clone()), note)
    }

    /// The number of words, if the latest was the last of them.
    pub fn finished_pass(&self) -> Option<usize> {
        Some(self.lists.iter().map(|list| list.words.len()).sum())
            .filter(|&total| total == self.place)
    }
}

fn past(
    store: Option<&Store>,
    player: &PlayerName,
    lists: &[WordList],
) -> Result<(WordHistory, Rating)> {
    let Some(store) = store else {
        let salt = rand::rngs::SysRng.try_next_u64()?;
        return Ok((WordHistory { salt, ..WordHistory::default() }, Rating::default()));
    };
    let sources: Vec<_> = lists.iter().map(|list| &list.source).collect();
    store.read(|db| {
        let rating = (lists.len() > 1).then(|| db.rating(&hangman::GAME, player)).transpose()?;
        Ok((db.word_history(player, &sources)?, rating.unwrap_or_default()))
    })
}
