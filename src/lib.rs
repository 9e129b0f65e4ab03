//! Hangman and Ghost, as rules with no input or output, and the `wordplay` program around them.

mod lexicon;
mod record;
#[cfg(test)]
mod testing;
mod text;

pub use lexicon::{Level, Lexicon, NoUsableWord};
