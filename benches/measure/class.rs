//! The gradebook of a term, for a class alone and in a whole school.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use wordplay::Level;

use crate::race::{Job, millis, race, table};
use crate::records::{on_word, with, words_of};

const PUPILS: usize = 30;
const OTHER_CLASSES: usize = 20;
const LISTS: usize = 14;
const WORDS: usize = 12;

pub fn measure(folder: &Path) -> Result<()> {
    let (alone, among) = (folder.join("class.db"), folder.join("school.db"));
    let games = add_classes(folder, &alone, 1)?;
    let all_games = add_classes(folder, &among, 1 + OTHER_CLASSES)?;
    let title = format!(
        "A class of {PUPILS} with {LISTS} lists: {games} games alone, {all_games} in its school"
    );
    table(&title, &["Work", "Alone", &format!("Among {OTHER_CLASSES} others"), "Ratio"]);
    for line in ["", " --format html", " --list week7", " --by pupil --format html"] {
        let line = format!("progress --class C0{line}");
        let [one, all] = race([Job::wordplay(&alone, &line), Job::wordplay(&among, &line)])?;
        println!("| `{line}` | {} | {} | {:.2} |", millis(one), millis(all), all / one);
    }
    Ok(())
}

/// Every pupil has played every word. Returns the number of games.
fn add_classes(folder: &Path, database: &Path, classes: usize) -> Result<usize> {
    let job = |line: &str| Job::wordplay(database, line);
    let pupils = |class| (0..PUPILS).map(move |pupil| format!("C{class}P{pupil}"));
    let (mut games, mut serial, mut lists) = (String::new(), 0, Vec::new());
    for (week, words) in words_of(Level::Normal).chunks(WORDS).cycle().take(LISTS).enumerate() {
        let file = folder.join(format!("week{week}.txt"));
        fs::write(&file, words.join("\n"))?;
        job("lists add").arg(&file).time()?;
        lists.push(format!("week{week}"));
        for pupil in (0..classes).flat_map(pupils) {
            for word in words {
                serial += 1;
                let game = on_word(0, &pupil, &format!("file:week{week}"), word, serial % 5 > 0);
                writeln!(
                    games,
                    "{}",
                    with(game, "id", format!("019caa90-5c00-7b1e-9d3a-{serial:012x}"))
                )?;
            }
        }
    }
    fs::write(folder.join("class.jsonl"), games)?;
    job("import").arg(folder.join("class.jsonl")).time()?;
    for class in 0..classes {
        job(&format!("classes add C{class} {}", Vec::from_iter(pupils(class)).join(" "))).time()?;
        job(&format!("classes set C{class} {}", lists.join(" "))).time()?;
    }
    Ok(serial)
}
