//! Going on with a paused game, or giving up a party or a match.

use anyhow::Result;

use super::Menu;
use super::home::{MOST_PAUSED, paused_label};
use crate::record::StoredGame;
use crate::text::style::faint;
use crate::text::styled;
use crate::ui::console;
use crate::ui::play::resume;

impl Menu<'_> {
    pub(super) fn pick_paused(&mut self, games: &[StoredGame]) -> Result<()> {
        let label = |game: &StoredGame| {
            styled![paused_label(game), " ", faint(game.record.time().day_and_minute().1)]
        };
        let labels: Vec<_> = games.iter().map(label).collect();
        let index =
            if games.len() == 1 { 0 } else { self.pick("Continue which game?", &labels, 0)? };
        self.resume(&games[index])
    }

    /// Asks before `start` leaves a paused party or match behind.
    pub(super) fn continue_or_start(
        &mut self,
        paused: Option<&StoredGame>,
        start: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(game) = paused else { return start(self) };
        let mut choices = vec![('c', "Continue it"), ('n', "Start another, and keep this one")];
        // A game that has begun must be finished or resigned first.
        if game.record.is_finished() {
            choices.push(('x', "Give it up, and start another"));
        }
        let title = format!("Paused · {}", paused_label(game));
        match (console::choose(&mut *self.console, &title, &choices)?, game.record.in_series) {
            ('c', _) => return self.resume(game),
            ('x', Some(step)) => self.writer()?.give_up_series(step.id())?,
            _ => {}
        }
        start(self)
    }

    fn resume(&mut self, wanted: &StoredGame) -> Result<()> {
        self.play(|sitting, store| {
            // Another terminal may have played on while the page was on show.
            let mut paused = store.read(|db| db.resumable(MOST_PAUSED))?.into_iter();
            let game = paused.find(|game| game.record.id == wanted.record.id);
            game.map_or(Ok(()), |game| resume::play(sitting, store, game))
        })
    }
}
