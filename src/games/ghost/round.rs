//! Ghost in the play loop: what it does and says at each move.

use super::{Ghost, MIN_LENGTHS, Play, board};
use crate::games::{Action, Refusal, Round, notation};
use crate::record::Score;
use crate::text::style::{accent, bad};

impl Round for Ghost {
    fn act(&mut self, action: &Action, names: &[&str]) -> String {
        let name = names[self.table.seat()];
        let said: Result<String, Refusal> = match action {
            Action::Hint => Ok("Ghost has no hints.".to_owned()),
            Action::Resign => self.resign().map(|()| String::new()),
            Action::Letter(typed) => self.play_typed(typed).map(|(letter, play)| match play {
                Play::Continues => format!("{name} added {letter}."),
                Play::Completed => String::new(),
                Play::AlreadyTried => format!("You already tried {letter}. Try again."),
                Play::Incorrect => {
                    let (fragment, words) = (self.fragment(), self.word_that_counts());
                    bad(format!("No {words} starts with {fragment}{letter}. Try again."))
                }
            }),
        };
        said.unwrap_or_else(|refusal| refusal.to_string())
    }

    fn moves(&self) -> String {
        notation(self.table.steps(), Some('!'))
    }

    fn word(&self) -> &str {
        self.fragment()
    }

    fn scores(&self) -> Vec<Score> {
        self.table.scores()
    }

    fn offers_hint(&self) -> bool {
        false
    }

    fn goal(&self) -> &'static str {
        "Add a letter, but complete no word."
    }

    fn help(&self) -> String {
        format!(
            "Take turns to add a letter. Whoever completes a {} is last. A letter that leads to \
             no word is incorrect; the rest rank by those.",
            self.word_that_counts()
        )
    }

    fn prompt(&self, names: &[&str]) -> String {
        format!("{}, your letter:", accent(names[self.table.seat()]))
    }

    fn board(&self, names: &[&str]) -> String {
        board::plain(&self.table, names)
    }

    fn screens(&self, names: &[&str], columns: usize) -> Vec<String> {
        board::screens(&self.table, names, columns)
    }

    fn ending(&self, names: &[&str]) -> String {
        let word = self.table.completed().map(|keys| self.words.spelling(keys));
        board::ending(&self.table, names, word)
    }
}

impl Ghost {
    fn word_that_counts(&self) -> String {
        match self.table.min_length() {
            length if length == *MIN_LENGTHS.start() => "word".to_owned(),
            length => format!("word of {length}+ letters"),
        }
    }
}
