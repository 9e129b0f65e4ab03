//! Classes, with their pupils and lists.

use crate::class::Class;
use crate::name::PlayerName;
use crate::text::fill;
use crate::text::phrase::{abridged, counted, joined};
use crate::text::style::accent;

pub(crate) fn text(classes: &[Class], max_width: usize) -> String {
    if classes.is_empty() {
        return fill(
            "There are no classes yet. To make one: wordplay classes add 7B --roster FILE",
            max_width,
        );
    }
    let section = |class: &Class| {
        let lists = if class.lists.is_empty() {
            "none".to_owned()
        } else {
            joined(class.lists.iter().map(|list| list.name()), ", ")
        };
        // A register may have names such as `Fox, Red`.
        let gap =
            if class.pupils.iter().any(|pupil| pupil.as_str().contains(',')) { "; " } else { ", " };
        let pupils = counted(class.pupils.len(), "pupil");
        let text = format!(
            "{}, {pupils}\n{}\nLists set: {lists}",
            accent(&class.name),
            joined(&class.pupils, gap)
        );
        fill(&text.replace("\n\n", "\n"), max_width)
    };
    joined(classes.iter().map(section), "\n\n")
}

/// A warning if some of these pupils are also in another class, since one name is one player.
pub(crate) fn shared_names(
    class: &PlayerName,
    pupils: &[PlayerName],
    all: &[Class],
) -> Option<String> {
    let mut shared = Vec::new();
    for other in all.iter().filter(|other| other.name != *class) {
        let both = pupils.iter().filter(|pupil| other.pupils.contains(pupil));
        shared.extend(both.map(|pupil| format!("{pupil} ({})", other.name)));
    }
    if shared.is_empty() {
        return None;
    }
    Some(format!(
        "already in another class: {}. One name is one pupil, so if these are other children, drop them and add them under other names.",
        abridged(&shared, 8)
    ))
}
