//! Adding pupils to a class, typed, pasted or from a file.

use std::path::Path;

use anyhow::{Context, Result};

use crate::app::classes::NewPupils;
use crate::class::ClassName;
use crate::store::Locked;
use crate::system::Stop;
use crate::text::phrase::abridged;
use crate::text::shown;
use crate::ui::menu::Menu;
use crate::ui::pupils::ask_who_returns;
use crate::ui::wording::classes::{guessed_encoding, renamed, shared_names};
use crate::words::file;

impl Menu<'_> {
    /// A paste that is refused is handed back to be mended.
    pub(super) fn add_pupils(&mut self, class: &ClassName) -> Result<()> {
        let question = format!(
            "Who joins {class}? Paste or type a name on each line. Leave this empty to open a roster's file."
        );
        let mut text = self.console.ask_lines(&question, "")?;
        while !text.trim().is_empty() {
            let pupils = NewPupils::read(class, &[], Some(text.clone().into_bytes()));
            let error = match pupils.and_then(|pupils| self.enrol(pupils)) {
                Err(error) if !error.is::<Stop>() => error,
                done => return done,
            };
            self.store.close();
            let problem = match error.downcast_ref() {
                Some(Locked { what, .. }) => what.clone(),
                None => format!("{error:#}"),
            };
            let prompt = format!("Nobody is added yet: {problem}.");
            text = self.console.ask_lines(&prompt, text.trim_end())?;
        }
        self.open_roster(class)
    }

    fn open_roster(&mut self, class: &ClassName) -> Result<()> {
        let path = self.pick_file("Which roster?")?;
        let pupils = file::load(&path).and_then(|bytes| NewPupils::read(class, &[], Some(bytes)));
        let name = path.file_name().map_or(path.as_path(), Path::new);
        self.enrol(pupils.with_context(|| format!("cannot use {}", shown(name)))?)
    }

    fn enrol(&mut self, mut pupils: NewPupils) -> Result<()> {
        let store = self.writer()?;
        ask_who_returns(&mut *self.console, &store, &mut pupils)?;
        let added = pupils.add(&store)?;
        let mut notes = Vec::from_iter(renamed(&added));
        if added.change.is_none() {
            notes.push("They are in the class already.".to_owned());
        }
        if !pupils.left_out.is_empty() {
            notes.push(format!("Taken for no pupil: {}.", abridged(&pupils.left_out, 5)));
        }
        notes.extend(guessed_encoding(&pupils).map(|guess| format!("The roster is {guess}")));
        notes.extend(shared_names(&added).map(|shared| format!("Some are {shared}")));
        self.tell(notes.join(" "))
    }
}
