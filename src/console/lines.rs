//! Line mode: one answer a line and no cursor movement, for pipes and screen readers.

use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Result, bail};

use super::terminal::Terminal;
use super::{Answer, Console, Echo, LONGEST_LINE, View, keyboard};
use crate::games::Shortcut;
use crate::system::{Output, Stop};
use crate::text::encoding::decode;
use crate::text::style::strong;

/// After this much of one line, the input is taken to be endless.
const MOST_SKIPPED: u64 = 1 << 26;

pub(crate) struct LineConsole {
    output: Output,
}

impl LineConsole {
    pub fn new(output: Output) -> Self {
        Self { output }
    }

    /// The next line, or `None` for one over the limit.
    fn read_line(&self) -> Result<Option<String>> {
        let mut stdin = io::stdin().lock();
        let mut line = Vec::new();
        (&mut stdin).take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut line)?;
        let has_ended = line.ends_with(b"\n");
        // A terminal echoes the end of the line; a pipe does not.
        if !(has_ended && super::is_terminal()) {
            self.output.print("")?;
        }
        if line.is_empty() {
            bail!(Stop::EndOfInput);
        }
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        if text.strip_suffix(b"\r").unwrap_or(text).len() <= LONGEST_LINE {
            return Ok(Some(decode(text, None).0.trim().to_owned()));
        }
        if !has_ended && stdin.take(MOST_SKIPPED).skip_until(b'\n')? as u64 == MOST_SKIPPED {
            bail!("the input has no line ends, and the limit for a line is 4 KiB");
        }
        Ok(None)
    }

    fn read_hidden(&self, prompt: &str) -> Result<String> {
        let terminal = Terminal::without_echo()?;
        self.output.write(prompt)?;
        let mut line = String::new();
        while !keyboard::read()?.edit(&mut line)? {}
        drop(terminal);
        self.output.print("")?;
        Ok(line.trim().to_owned())
    }

    fn show(&mut self, view: &View<'_>) -> Result<()> {
        if view.is_new {
            let own = view.round.shortcuts().into_iter().filter_map(|own| own.in_line_mode);
            let (goal, own) =
                (view.round.goal(), String::from_iter(own.map(|own| format!("{own}, "))));
            self.say(&strong(view.heading))?;
            self.say(&format!("{goal}  Or type {own}help, resign or quit."))?;
        }
        if let Some(message) = view.message.filter(|message| !message.is_empty()) {
            self.say(message)?;
        }
        self.output.print(&format!("\n{}", view.round.board(view.names)))
    }
}

impl Console for LineConsole {
    fn ask_move(&mut self, view: &View<'_>) -> Result<String> {
        self.show(view)?;
        loop {
            let line = self.ask(&view.round.prompt(view.names), Echo::Shown)?;
            match line.to_lowercase().as_str() {
                "quit" => bail!(Stop::Quit),
                "help" => self.say(&view.round.help())?,
                _ => return Ok(line),
            }
        }
    }

    fn show_end(&mut self, view: &View<'_>) -> Result<()> {
        self.show(view)?;
        self.output.print("")
    }

    /// Each line is typed on purpose, so there is nothing to hold back.
    fn ignore_stray_keys(&mut self) -> Result<()> {
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.output.say(text)
    }

    fn confirm_or(&mut self, question: &str, shortcut: Option<Shortcut>) -> Result<Answer> {
        let other = shortcut.map(|shortcut| format!(", or {}", shortcut.line)).unwrap_or_default();
        loop {
            match self.ask(&format!("{question} [y/N]"), Echo::Shown)?.to_lowercase().as_str() {
                "y" | "yes" => return Ok(Answer::Yes),
                "n" | "no" | "" => return Ok(Answer::No),
                line if shortcut.is_some_and(|shortcut| shortcut.line == line) => {
                    return Ok(Answer::Shortcut);
                }
                _ => self.say(&format!("Please answer y or n{other}."))?,
            }
        }
    }

    fn pause_or(&mut self, _: &str, _: Option<Shortcut>) -> Result<Answer> {
        Ok(Answer::Yes)
    }

    fn ask(&mut self, prompt: &str, echo: Echo) -> Result<String> {
        let prompt = format!("{} ", self.output.styled(prompt));
        if echo == Echo::Hidden && io::stdin().is_terminal() {
            return self.read_hidden(&prompt);
        }
        loop {
            self.output.write(&prompt)?;
            match self.read_line()? {
                Some(line) => return Ok(line),
                None => self.say("That line is over the limit of 4 KiB.")?,
            }
        }
    }

    fn choose(&mut self, title: &str, choices: &[(char, String)]) -> Result<char> {
        self.say(title)?;
        for (key, label) in choices {
            self.say(&format!("  {key}  {label}"))?;
        }
        loop {
            let answer = self.ask("Your choice:", Echo::Shown)?.to_lowercase();
            let is_named =
                |label: &str| answer.len() > 1 && label.to_lowercase().starts_with(&answer);
            match choices.iter().find(|(key, label)| answer == key.to_string() || is_named(label)) {
                Some(&(key, _)) => return Ok(key),
                None if answer == "quit" => bail!(Stop::Quit),
                None => self.say("Type one of the keys on the left, or quit.")?,
            }
        }
    }
}
