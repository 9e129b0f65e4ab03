//! What each list is called. Labels that renames have joined on the same words take the latest name.

use std::collections::HashMap;

use crate::text::printable;

#[derive(Default)]
pub(crate) struct ListCorrections {
    /// For each digest, the present label of each that a rename has named.
    labels: HashMap<String, HashMap<String, String>>,
    /// The instant of each label's latest removal.
    removals: HashMap<String, i64>,
}

impl ListCorrections {
    /// The label that these words now have, if it is another.
    pub fn new_label(&self, label: &str, digest: Option<&str>) -> Option<&str> {
        let current = self.labels.get(digest.unwrap_or_default())?.get(label)?;
        (current != label).then_some(current)
    }

    pub fn is_removed(&self, label: &str, saved_at: i64) -> bool {
        self.removals.get(label).is_some_and(|&removed_at| saved_at <= removed_at)
    }

    pub(super) fn rename(&mut self, digest: &str, from: &str, to: &str) -> Option<String> {
        let labels = self.labels.entry(digest.to_owned()).or_default();
        let joined = [from, to]
            .map(|label| labels.entry(label.to_owned()).or_insert(label.to_owned()).clone());
        labels
            .values_mut()
            .filter(|current| joined.contains(current))
            .for_each(|current| to.clone_into(current));
        let [rival, _] = joined;
        let conflict =
            format!("The list {from} was renamed to {rival} and later to {to}, which holds.");
        (rival != from && rival != to).then(|| printable(&conflict).into_owned())
    }

    pub(super) fn remove(&mut self, label: &str, at: i64) {
        self.removals.insert(label.to_owned(), at);
    }
}
