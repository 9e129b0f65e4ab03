//! The list of classes.

use anyhow::Result;
use serde_json::{Value, json};

use crate::class::Class;
use crate::text::phrase::joined;

pub(crate) fn json(classes: &[Class]) -> Vec<Value> {
    let row = |class: &Class| {
        let lists: Vec<_> = class.lists.iter().map(ToString::to_string).collect();
        json!({ "class": class.name, "pupils": class.pupils, "lists": lists })
    };
    classes.iter().map(row).collect()
}

/// A row for each pupil, and one for a class that has none.
pub(crate) fn csv(classes: &[Class]) -> Result<String> {
    let mut rows = Vec::new();
    for class in classes {
        let lists = joined(&class.lists, "; ");
        for pupil in &class.pupils {
            rows.push(json!({ "class": class.name, "pupil": pupil, "lists": lists }));
        }
        if class.pupils.is_empty() {
            rows.push(json!({ "class": class.name, "lists": lists }));
        }
    }
    super::csv(&["class", "pupil", "lists"], rows)
}
