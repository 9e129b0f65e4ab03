//! Playing: one loop for every game, both input modes, and new and resumed games alike.

mod game;
mod series;
mod sitting;

pub(crate) use game::ActiveGame;
pub(crate) use series::Series;
pub(crate) use sitting::Sitting;
