//! Ghost in the play loop: from what is typed to a move.

use super::{Ghost, Play, screen};
use crate::games::{Effect, Refusal, Reply, Round, Score, Shortcut};

/// What came of an input.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Letter(char, Play),
    Resigned,
    NoHints,
    Refused(Refusal),
}

impl Round for Ghost {
    fn shortcuts(&self) -> Vec<Shortcut> {
        Vec::new()
    }

    fn respond(&mut self, input: &str, names: &[&str]) -> Reply {
        let name = names[self.state.seat()];
        let event = match input {
            "?" => Ok(Event::NoHints),
            _ if input.eq_ignore_ascii_case(Shortcut::RESIGN.line) => {
                self.resign().map(|()| Event::Resigned)
            }
            _ => self.play_typed(input).map(|(letter, play)| Event::Letter(letter, play)),
        };
        let event = event.unwrap_or_else(Event::Refused);
        let effect = match event {
            Event::Letter(_, Play::AlreadyTried) | Event::NoHints | Event::Refused(_) => {
                Effect::Nothing
            }
            Event::Letter(..) | Event::Resigned => Effect::Moved,
        };
        Reply { effect, message: screen::message(&self.state, name, event) }
    }

    fn notation(&self) -> String {
        self.state.steps().iter().flat_map(|step| step.made.notation()).collect()
    }

    fn word(&self) -> &str {
        self.fragment()
    }

    fn scores(&self) -> Vec<Score> {
        self.state.scores()
    }
}
