//! Turns the built-in word lists into data that needs no parsing at start.

use std::error::Error;
use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::Compression;
use flate2::read::DeflateEncoder;

#[path = "src/lexicon/digest.rs"]
mod digest;

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let mut constants = String::new();
    for name in ["english", "familiar", "easy", "normal", "hard"] {
        let path = format!("words/{name}.txt");
        println!("cargo::rerun-if-changed={path}");
        let text = fs::read_to_string(&path)?;
        if text.contains('\r') || !text.ends_with('\n') || !text.lines().is_sorted_by(|a, b| a < b)
        {
            return Err(format!("{path} must be sorted, with one word and an LF a line").into());
        }
        writeln!(
            constants,
            "static {}: BuiltIn = BuiltIn {{ len: {}, digest: {:?}, text: \
             include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{path}\")) }};",
            name.to_uppercase(),
            text.lines().count(),
            digest::digest(&text),
        )?;
        if matches!(name, "english" | "familiar") {
            let trie = fst::Set::from_iter(text.lines())?;
            fs::write(out_dir.join(format!("{name}.fst")), trie.as_fst().as_bytes())?;
        }
    }
    fs::write(out_dir.join("lists.rs"), constants)?;
    pack_meanings(&out_dir)
}

/// Deflates the meanings in small blocks, so that a look-up inflates only one.
fn pack_meanings(out_dir: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=words/meanings.txt");
    let text = fs::read_to_string("words/meanings.txt")?;
    let (mut packed, mut starts) = (Vec::new(), Vec::new());
    for block in Vec::from_iter(text.lines()).chunks(400) {
        starts.push((block[0].split('\t').next().unwrap_or_default(), packed.len()));
        DeflateEncoder::new(block.join("\n").as_bytes(), Compression::default())
            .read_to_end(&mut packed)?;
    }
    fs::write(out_dir.join("meanings.bin"), packed)?;
    Ok(fs::write(out_dir.join("meanings.rs"), format!("&{starts:?}"))?)
}
