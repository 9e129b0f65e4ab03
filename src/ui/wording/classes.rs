//! What is said about classes and their teacher.

use crate::app::classes::{AddedPupils, NewPupils};
use crate::class::ClassName;
use crate::log::Code;
use crate::text::phrase::{abridged, listed};

pub(crate) const ASK_CODE: &str = "Type the teacher's code (it stays hidden):";

/// A warning if some of the new pupils are also in another class.
pub(crate) fn shared_names(added: &AddedPupils) -> Option<String> {
    let shared: Vec<_> =
        added.in_other_classes.iter().map(|(pupil, class)| format!("{pupil} ({class})")).collect();
    if shared.is_empty() {
        return None;
    }
    Some(format!(
        "already in another class: {}. One name is one pupil, so if these are other children, drop them and add them under other names.",
        abridged(&shared, 8)
    ))
}

pub(crate) fn guessed_encoding(pupils: &NewPupils) -> Option<String> {
    let word = pupils.guessed_encoding.as_ref()?;
    Some(format!(
        "not Unicode, so it was read as Windows-1252, which gives {word}. If that is wrong, undo this, and save it again as UTF-8 or .xlsx."
    ))
}

pub(crate) const CODE_IS_FOR: &str = "Write it down, and keep it from the pupils. Any other machine that \
    receives your classes is a pupil's, which hides the marks and the answers, until it is unlocked with this code.";

pub(crate) fn new_code(code: &Code) -> String {
    format!(
        "This is now the teacher's machine. Its code is:\n\n    {code}\n\n{CODE_IS_FOR} To see it again: wordplay teacher"
    )
}

pub(crate) fn unlocked(classes: &[ClassName]) -> String {
    match classes {
        [] => "This is now a teacher's machine.".to_owned(),
        _ => format!("This is now the teacher's machine for {}.", listed(classes)),
    }
}

/// `still_open` are the classes of another code that the machine holds.
pub(crate) fn locked(still_open: &[ClassName]) -> String {
    match still_open {
        [] => {
            "Locked. This is now a pupil's machine, until it is unlocked with the code.".to_owned()
        }
        _ => format!(
            "That code is forgotten, but another still opens {}. Lock again with that one.",
            listed(still_open)
        ),
    }
}

pub(crate) fn renamed(added: &AddedPupils) -> Option<String> {
    let names = Some(&added.renamed).filter(|names| !names.is_empty())?;
    Some(format!("Earlier pupils of the same names keep their games, as {}.", abridged(names, 8)))
}
