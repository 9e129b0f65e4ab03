//! Six machines with one shared folder.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::databases::write_export;
use crate::race::{Job, median, millis, race, table};

pub fn measure(folder: &Path) -> Result<()> {
    measure_news(folder, &write_export(folder, 20_000)?)?;
    let exports = [write_export(folder, 10_000)?, write_export(folder, 100_000)?];
    let [small, large] =
        [0, 1].map(|size| times(&folder.join(format!("sync{size}")), &exports[size]));
    table("Sync of six machines", &["Work", "10,000 games", "Memory", "100,000 games", "Memory"]);
    let work = [
        "A new machine takes all the games",
        "Nothing is new",
        "One game was played here",
        "One game was played elsewhere",
        "All five other files are new",
    ];
    for ((work, small), large) in work.iter().zip(small?).zip(large?) {
        println!(
            "| {work} | {} | {:.0} MB | {} | {:.0} MB |",
            millis(small.0),
            small.1,
            millis(large.0),
            large.1
        );
    }
    Ok(())
}

fn measure_news(folder: &Path, export: &Path) -> Result<()> {
    const PEERS: usize = 10;
    let (folder, shared) = (folder.join("news"), folder.join("news/shared"));
    fs::create_dir_all(&shared)?;
    let database = |machine: usize| folder.join(format!("{machine}.db"));
    let sync = |machine| Job::wordplay(&database(machine), "sync").arg(&shared);
    Job::wordplay(&database(1), "import").arg(export).time()?;
    sync(1).time()?;
    let (mut whole, mut news) = (Vec::new(), Vec::new());
    for machine in 2..=PEERS {
        fs::copy(database(1), database(machine))?;
    }
    for round in 0..5 {
        // A folder of its own, with just one file.
        let alone = folder.join(format!("alone{round}"));
        fs::create_dir(&alone)?;
        fs::copy(database(1), alone.join("a.wordplay"))?;
        whole.push(Job::wordplay(&database(100 + round), "sync").arg(&alone).time()?);
        sync(0).time()?;
        for machine in 1..=PEERS {
            Job::wordplay(&database(machine), "ghost P1 P2").input("resign\n").time()?;
            sync(machine).time()?;
        }
        news.push(sync(0).time()?);
    }
    let (whole, news) = (median(whole), median(news));
    table("Sync on a history of 20,000 games", &["Work", "Time", "Ratio"]);
    println!("| A new machine takes the history once | {} | 1.00 |", millis(whole));
    println!("| Ten peers have one new game each | {} | {:.2} |", millis(news), news / whole);
    Ok(())
}

fn times(folder: &Path, export: &Path) -> Result<[(f64, f64); 5]> {
    let shared = folder.join("shared");
    fs::create_dir_all(&shared)?;
    let database = |machine: usize| folder.join(format!("{machine}.db"));
    let sync = |machine| Job::wordplay(&database(machine), "sync").arg(&shared);
    let play = |machine| Job::wordplay(&database(machine), "ghost P1 P2").input("resign\n").time();
    Job::wordplay(&database(0), "import").arg(export).time()?;
    sync(0).time()?;
    let first = sync(1).time_and_memory()?;
    for machine in 2..6 {
        fs::copy(database(machine - 1), database(machine))?;
        sync(machine).time()?;
    }
    let all = sync(0).time_and_memory()?;
    let nothing = (race([sync(0)])?[0], sync(0).time_and_memory()?.1);
    play(0)?;
    let here = sync(0).time_and_memory()?;
    Ok([first, nothing, here, sync(5).time_and_memory()?, all])
}
