//! A run: which word or puzzle its next step is.

use anyhow::{Context, Result};

use crate::app::dealer::{Dealer, word_history};
use crate::app::{ActiveGame, WordList};
use crate::games::puzzle::{self, Puzzle, PuzzleRound, collection};
use crate::games::{Game, hangman};
use crate::record::{Record, RunScore, RunStep, SeriesStep, StoredGame};
use crate::store::{Filter, Player, Status, Store};
use crate::time::Timestamp;
use crate::words::Source;

pub(crate) struct Run {
    pub player: Player,
    pub game: &'static Game,
    /// The player's best score in any other run.
    pub best: u32,
    /// For a run of Hangman.
    dealer: Dealer,
    /// The puzzles that practice has dealt, since it saves none.
    unsaved_puzzles: Vec<Puzzle>,
}

impl Run {
    pub fn new(player: Player, game: &'static Game) -> Result<Self> {
        Ok(Self {
            player,
            game,
            best: 0,
            dealer: Dealer::of_all_levels()?,
            unsaved_puzzles: Vec::new(),
        })
    }

    /// The run that had these games. `None` if a game or the player is missing.
    pub(super) fn resume(store: &Store, games: &[StoredGame]) -> Result<Option<Self>> {
        let (Some(first), Some(StoredGame { record: last, .. })) = (games.first(), games.last())
        else {
            return Ok(None);
        };
        let step = last.in_run().filter(|step| usize::from(step.step) == games.len());
        let player = store.read(|db| db.players_of(last))?.pop().flatten();
        let Some((step, player)) = step.zip(player) else { return Ok(None) };
        let mut run = Self::new(player, last.setup.game())?;
        run.best = store.read(|db| db.standing(run.game, &run.player.name))?.best_run;
        // The best so far may be this very run's.
        if run.best <= step.after(last.scores().all(|score| score.won())).wins().into() {
            run.best = store.read(|db| db.standing_before(first, &run.player.name))?.best_run;
        }
        Ok(Some(run))
    }

    /// The step that follows these games.
    pub(super) fn next_game(
        &mut self,
        games: &[Record],
        store: Option<&Store>,
    ) -> Result<ActiveGame> {
        if let Some(store) = store {
            self.player = store.read(|db| db.follow(&self.player))?;
        }
        let step = match RunScore::after(games) {
            Some(score) if !score.is_over() => score.next,
            ended => {
                let stored =
                    store.map(|store| store.read(|db| db.standing(self.game, &self.player.name)));
                let stored = stored.transpose()?.map_or(0, |standing| standing.best_run);
                self.best =
                    self.best.max(stored).max(ended.map_or(0, |score| score.next.wins().into()));
                RunStep::first(Timestamp::now()?.new_id())
            }
        };
        let height = usize::from(step.step) - 1;
        let mut game = if self.game.name == hangman::GAME.name {
            let deal =
                self.dealer.deal_near(store, &self.player.name, hangman::run_strength(height))?;
            deal.begin(self.player.clone(), false)?
        } else {
            let puzzle = self.deal_puzzle(height, store)?;
            puzzle_game(puzzle, &self.player)?
        };
        game.record.in_series = Some(SeriesStep::Run(step));
        Ok(game)
    }

    fn deal_puzzle(&mut self, height: usize, store: Option<&Store>) -> Result<Puzzle> {
        let salt = word_history(store, &self.player.name, &[])?.salt;
        let played = match store {
            Some(store) => {
                let filter =
                    Filter { game: Some(&puzzle::GAME), ..Filter::of_sitting(&self.player.name) };
                let games =
                    store.read(|db| db.newest(&filter, Status::Finished, MOST_REMEMBERED))?;
                games
                    .iter()
                    .filter_map(|game| Puzzle::of(&game.record.setup, &game.record.word))
                    .collect()
            }
            None => self.unsaved_puzzles.clone(),
        };
        let puzzle = collection::deal(height, &played, salt).context("there are no puzzles")?;
        if store.is_none() {
            self.unsaved_puzzles.push(puzzle.clone());
        }
        Ok(puzzle)
    }
}

/// Dealing looks at only this many of a player's latest puzzles, so that it stays quick. That is
/// several times the whole collection.
const MOST_REMEMBERED: usize = 10_000;

pub(crate) fn puzzle_game(puzzle: Puzzle, player: &Player) -> Result<ActiveGame> {
    let list = WordList::built_in(Source::Everyday)?;
    let setup = list.setup(puzzle.rules());
    ActiveGame::new(
        Box::new(PuzzleRound::new(puzzle)),
        setup,
        std::slice::from_ref(player),
        Some(list.words),
        None,
    )
}
