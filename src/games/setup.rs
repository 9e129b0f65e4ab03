//! What is played, by which rules and with which words.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::{Game, Opponents, Rules};
use crate::log::Id;
use crate::text::printable;
use crate::time::Day;
use crate::words::Source;

/// Rules as records and the database write them.
pub(crate) type RuleFields = serde_json::Map<String, Value>;

/// A game's rules and word list. Games that are played alike share one.
#[derive(Clone)]
pub(crate) struct Setup {
    pub rules: Rc<dyn Rules>,
    pub source: Source,
    /// The id of a user's list, which stays when the list is renamed.
    pub list_id: Option<Id>,
    /// A hash of the list's words, which tells one version of a list from another.
    pub digest: Option<String>,
    /// Whether a seed chose the word, so that the player may have known it.
    pub is_seeded: bool,
    /// Whether the word's meaning was shown during play, though its list has no clues.
    pub is_clued: bool,
    /// The rules as JSON, just as they were read, so that an export gives back what was imported.
    json: Box<RawValue>,
}

impl Setup {
    pub fn new(
        rules: impl Rules + Serialize + 'static,
        source: Source,
        digest: Option<&str>,
    ) -> Self {
        let fields = serde_json::to_value(&rules)
            .and_then(serde_json::from_value::<RuleFields>)
            .unwrap_or_default();
        Self {
            rules: Rc::new(rules),
            source,
            list_id: None,
            digest: digest.map(str::to_owned),
            is_seeded: false,
            is_clued: false,
            json: as_json(fields),
        }
    }

    /// From a record's fields. Fails only on a game or a rule that this release does not know.
    pub fn parse(
        game: &str,
        list: &str,
        digest: Option<String>,
        fields: RuleFields,
    ) -> Result<Self> {
        let rules = (Game::named(game)?.read_rules)(&fields)?;
        Ok(Self {
            rules,
            source: Source::from_label(list),
            list_id: None,
            digest,
            is_seeded: false,
            is_clued: false,
            json: as_json(fields),
        })
    }

    pub fn seeded(self, is_seeded: bool) -> Self {
        Self { is_seeded, ..self }
    }

    pub fn clued(self, is_clued: bool) -> Self {
        Self { is_clued, ..self }
    }

    pub fn on_list(self, list_id: Option<Id>) -> Self {
        Self { list_id, ..self }
    }

    pub fn rated_against(&self, word: &str) -> Opponents {
        self.rules.rated_against(self, word)
    }

    pub fn game(&self) -> &'static Game {
        self.rules.game()
    }

    pub fn rules_json(&self) -> &RawValue {
        &self.json
    }

    /// The date whose word this is, for the word of the day.
    pub fn daily_date(&self) -> Option<Day> {
        if self.source == Source::Daily { self.rules.date() } else { None }
    }

    fn identity(&self) -> impl Eq + Hash {
        let words = (&self.source, self.list_id, &self.digest);
        (self.game().name, words, self.is_seeded, self.is_clued, self.json.get())
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Setup {}

impl Hash for Setup {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

/// The database finds a setup by this text, so the keys need a fixed order.
fn as_json(mut fields: RuleFields) -> Box<RawValue> {
    fields.sort_keys();
    to_raw_value(&fields).unwrap_or_default()
}

/// A missing rule has its default; an unknown one is refused.
pub(super) fn read_rules<R: Rules + DeserializeOwned + 'static>(
    fields: &RuleFields,
) -> Result<Rc<dyn Rules>> {
    let rules = R::deserialize(fields).map_err(|error| {
        let cause = error.to_string().replace("field", "rule");
        anyhow!("this release cannot read the rules ({}); upgrade wordplay", printable(&cause))
    })?;
    Ok(Rc::new(rules))
}
