//! What a word means.

use crate::lexicon::Definition;
use crate::text::style::{faint, strong};
use crate::text::wrap;

pub(crate) fn line(word: &str, meaning: &str) -> String {
    format!("{}: {meaning}", strong(word))
}

pub(crate) fn text(Definition { word, base, meanings }: &Definition, max_width: usize) -> String {
    let heading = if meanings.is_empty() {
        format!("{} is in the dictionary, with no meaning given.", strong(word))
    } else if base == word {
        strong(word)
    } else {
        format!("{}, a form of {}", strong(word), strong(base))
    };
    let mut lines = wrap(&heading, max_width);
    for (number, meaning) in (1..).zip(meanings) {
        let part = Some(meaning.part)
            .filter(|&part| part != "other")
            .map(|part| faint(format!("({part}) ")));
        let text = wrap(&(part.unwrap_or_default() + &meaning.text), max_width.saturating_sub(3));
        lines.push(format!("{number}. {}", text.join("\n   ")));
    }
    lines.join("\n")
}
