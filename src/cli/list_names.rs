//! From a list's name as it was typed to the list that was meant.

use anyhow::{Result, bail};

use crate::lexicon::{Source, Theme};
use crate::store::Database;
use crate::text::phrase::{abridged, listed};
use crate::text::{composed, quoted};

/// The list that a report is asked about: a built-in one's label as it is, else the best match.
pub(super) fn for_report(db: &Database, typed: &str) -> Result<Source> {
    let named = Source::from_label(typed);
    if named.built_in_words().is_some() {
        return Ok(named);
    }
    find(typed, &db.sources()?).or_else(|error| Theme::named(typed).map(Source::Theme).ok_or(error))
}

/// `Animals.csv` finds `file:animals`, if nothing else could be meant. The error names the nearest.
pub(super) fn find(typed: &str, known: &[Source]) -> Result<Source> {
    let named = Source::from_label(&composed(typed.trim().to_owned()));
    if known.contains(&named) {
        return Ok(named);
    }
    let name = named.name().to_lowercase();
    let is_theme = matches!(named, Source::Theme(_));
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    for wanted in [&name, stem].into_iter().filter(|_| !is_theme) {
        let is_alike =
            |list: &&Source| matches!(list, Source::File(name) if name.to_lowercase() == wanted);
        match known.iter().filter(is_alike).collect::<Vec<_>>()[..] {
            [] => {}
            [file] => return Ok(file.clone()),
            ref files => bail!(
                "the list {} could be each of {}; name one in full",
                quoted(typed),
                listed(files)
            ),
        }
    }
    let theme = Theme::named(&name).map(Source::Theme);
    if let Some(theme) = theme.filter(|theme| known.contains(theme) && !typed.starts_with("file:"))
    {
        return Ok(theme);
    }
    let likeness = |list: &&Source| strsim::jaro_winkler(stem, &list.name().to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => bail!(
            "there is no list {}; did you mean {nearest}? Lists here: {}",
            quoted(typed),
            abridged(known, 12)
        ),
        None => bail!("there is no list {}; `wordplay lists add FILE` saves one", quoted(typed)),
    }
}
