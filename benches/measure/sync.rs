//! Six machines with one shared folder.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::race::{Job, millis, race, table};

/// Takes exports of 10,000 and of 100,000 games.
pub fn measure(folder: &Path, exports: [&Path; 2]) -> Result<()> {
    let [small, large] =
        [0, 1].map(|size| times(&folder.join(format!("sync{size}")), exports[size]));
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
