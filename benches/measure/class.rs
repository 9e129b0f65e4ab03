//! The gradebook of a school year.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use wordplay::Level;

use crate::race::{Job, millis, race, table};
use crate::records::{on_word, with, words_of};

const PUPILS: usize = 30;
const LISTS: usize = 40;
const WORDS: usize = 12;

pub fn measure(folder: &Path) -> Result<()> {
    let job = |line: &str| Job::wordplay(&folder.join("class.db"), line);
    let (mut games, mut serial) = (String::new(), 0);
    for (week, words) in words_of(Level::Normal).chunks(WORDS).cycle().take(LISTS).enumerate() {
        let file = folder.join(format!("week{week}.txt"));
        fs::write(&file, words.join("\n"))?;
        job("lists add").arg(&file).time()?;
        for (pupil, word) in
            (0..PUPILS).flat_map(|pupil| words.iter().map(move |word| (pupil, word)))
        {
            serial += 1;
            let game =
                on_word(0, &format!("P{pupil}"), &format!("file:week{week}"), word, serial % 5 > 0);
            writeln!(
                games,
                "{}",
                with(game, "id", format!("019caa90-5c00-7b1e-9d3a-{serial:012x}"))
            )?;
        }
    }
    fs::write(folder.join("class.jsonl"), games)?;
    job("import").arg(folder.join("class.jsonl")).time()?;
    table(&format!("{PUPILS} pupils, {LISTS} lists, {serial} games"), &["Work", "Time"]);
    for line in ["progress", "progress --format html", "progress --list week7"] {
        let [time] = race([job(line)])?;
        println!("| `{line}` | {} |", millis(time));
    }
    Ok(())
}
