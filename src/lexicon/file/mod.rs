//! Reads word files as people save them: plain lists, tables with clues, and JSON.

mod collector;
mod decode;
mod json;
mod plain;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Accents, Lexicon};
use collector::Collector;

const LIMIT_MIB: u64 = 256;

/// How to read a word file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Each line is one entry.
    pub phrases: bool,
    pub accents: Accents,
    /// The words are for the trie, which leaves out those with spaces or hyphens.
    pub is_for_spelling: bool,
}

/// The words of a file, and what the user should know about its reading.
pub(crate) struct WordFile {
    pub lexicon: Lexicon,
    pub notice: Option<String>,
}

pub(crate) fn read(path: &Path, options: Options) -> Result<WordFile> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    load(path)
        .and_then(|bytes| parse(&bytes, &extension, options))
        .with_context(|| format!("cannot use the word file {}", path.display()))
}

fn load(path: &Path) -> Result<Vec<u8>> {
    const LIMIT: u64 = LIMIT_MIB << 20;
    ensure!(!path.is_dir(), "it is a folder; name a file in it");
    let file =
        File::open(path).map_err(|error| anyhow!("{error}; check the name and its folder"))?;
    let stated_size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if stated_size <= LIMIT {
        bytes.reserve(usize::try_from(stated_size)?);
        // A pipe or a device states no size, and may never end.
        file.take(LIMIT + 1).read_to_end(&mut bytes)?;
    }
    if stated_size.max(bytes.len() as u64) > LIMIT {
        bail!("it is larger than the limit of {LIMIT_MIB} MiB; use a shorter list");
    }
    Ok(bytes)
}

fn parse(bytes: &[u8], extension: &str, options: Options) -> Result<WordFile> {
    let mut collector = Collector::default();
    let text = decode::decode(bytes, &mut collector)?;
    if let Some(json) = json::find(&text) {
        json::read(json, &mut collector)?;
    } else if let Some(header) = table::Header::find(&text, extension) {
        header.read_rows(&text, &mut collector)?;
    } else {
        plain::read(&text, options.phrases, &mut collector);
    }
    collector.finish(options)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lexicon::normalise;
    use crate::testing::seeded;

    /// Whatever is accepted must be typeable, and must read back as itself.
    fn assert_sound(bytes: &[u8], extension: &str, phrases: bool, exact: bool) {
        let accents = Accents::exact_if(exact);
        let Ok(WordFile { lexicon, .. }) =
            parse(bytes, extension, Options { phrases, accents, is_for_spelling: true })
        else {
            return;
        };
        for word in lexicon.words() {
            assert_eq!(normalise(word).as_deref(), Ok(word));
            assert!(lexicon.contains(word));
            for key in accents.keys(word) {
                assert_eq!(accents.typed(&key.to_string()), Some(key), "in {word:?}");
            }
            let spelling: String = accents.keys(word).collect();
            let in_trie = lexicon.trie().find(&spelling).is_some_and(|node| node.is_word());
            assert!(in_trie || word.contains([' ', '-']));
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn no_bytes_make_the_reader_panic(
            start in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"[\""]),
            bytes in prop::collection::vec(prop_oneof![9 => 32..=255u8, 1 => any::<u8>()], 0..60),
            phrases: bool,
        ) {
            assert_sound(&[start, &bytes].concat(), "txt", phrases, false);
        }

        #[test]
        fn no_text_makes_a_word_that_cannot_be_typed(
            text in "(word[,;\t]clue\n)?([a-cA-C]{2}|\\p{L}|\\p{M}|\\PC|[İΣßé]|[-\"'#/,;.1 \t\r\n]){0,40}",
            extension in prop::sample::select(vec!["txt", "csv"]),
            phrases: bool,
            exact: bool,
        ) {
            assert_sound(text.as_bytes(), extension, phrases, exact);
        }
    }

    #[test]
    fn every_letter_of_unicode_can_be_typed() {
        for letter in ('\0'..=char::MAX).filter(|&c| crate::lexicon::letters::is_letter(c)) {
            let pair = String::from_iter([letter, letter]);
            for key in normalise(&pair).iter().flat_map(|word| Accents::Exact.keys(word)) {
                assert_eq!(Accents::Exact.typed(&key.to_string()), Some(key), "{letter:?}");
            }
        }
    }
}
