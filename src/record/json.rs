//! The record as `export` writes it.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Record, Seat};

/// The version of the exported record.
pub(crate) const FORMAT: u32 = 1;

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Record", 11)?;
        fields.serialize_field("format", &FORMAT)?;
        fields.serialize_field("id", &self.id)?;
        fields.serialize_field("game", self.setup.game().name)?;
        fields.serialize_field("started_at", &self.started_at)?;
        fields.serialize_field("finished_at", &self.finished_at)?;
        fields.serialize_field("list", &self.setup.source.label())?;
        if let Some(digest) = &self.setup.digest {
            fields.serialize_field("list_digest", digest)?;
        }
        fields.serialize_field("rules", self.setup.rules_json())?;
        fields.serialize_field("word", &self.word_if_finished())?;
        fields.serialize_field("moves", &self.moves)?;
        fields.serialize_field("players", &self.seats)?;
        if self.setup.is_seeded {
            fields.serialize_field("seeded", &true)?;
        }
        if self.setup.is_clued {
            fields.serialize_field("clued", &true)?;
        }
        if let Some(in_match) = &self.in_match() {
            fields.serialize_field("match", in_match)?;
        }
        if let Some(step) = &self.series_field() {
            fields.serialize_field("series", step)?;
        }
        fields.end()
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Seat", 4)?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("result", &self.score.result)?;
        // A finished game for one has no places; an unfinished game has them as null.
        if self.score.place.is_some() || self.score.result.is_none() {
            fields.serialize_field("place", &self.score.place)?;
        }
        fields.serialize_field("incorrect", &self.score.incorrect)?;
        fields.end()
    }
}
