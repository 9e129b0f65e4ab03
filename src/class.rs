//! A class as it stands now.

use crate::corrections::ClassName;
use crate::lexicon::Source;
use crate::name::PlayerName;

#[derive(Clone, PartialEq)]
pub(crate) struct Class {
    pub name: ClassName,
    /// In order of name.
    pub pupils: Vec<PlayerName>,
    /// In the order set.
    pub lists: Vec<Source>,
}
