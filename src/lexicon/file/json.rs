//! Word files in JSON.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::harvest::Harvest;

const EXPECTED: &str = r#"use an array of strings, such as ["cat", "dog"]"#;

/// A heading such as `[Animals]` does not count.
pub(super) fn is_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    match (signs.next(), signs.next()) {
        (Some('[' | '{'), Some('"' | '\'' | '[' | '{' | ']' | '}')) => true,
        (Some('['), _) => serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok(),
        _ => false,
    }
}

pub(super) fn read(text: &str, harvest: &mut Harvest) -> Result<()> {
    let value: Value =
        serde_json::from_str(text).with_context(|| format!("it is not valid JSON ({EXPECTED})"))?;
    let mut arrays: Vec<&Vec<Value>> = match &value {
        Value::Object(fields) => fields.values().filter_map(Value::as_array).collect(),
        _ => value.as_array().into_iter().collect(),
    };
    let (Some(entries), None) = (arrays.pop(), arrays.pop()) else {
        bail!("its JSON is not one list of words; {EXPECTED}");
    };
    for entry in entries {
        match entry.as_str().or_else(|| field(entry, "word")) {
            Some(word) => {
                let clue = field(entry, "clue").or_else(|| field(entry, "hint"));
                harvest.add_with_clue(word, clue.unwrap_or_default());
            }
            None => harvest.note_wordless_row(&entry.to_string()),
        }
    }
    Ok(())
}

fn field<'a>(entry: &'a Value, name: &str) -> Option<&'a str> {
    let (_, value) = entry.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    value.as_str()
}
