//! Clocks that are wrong.

use crate::harness::{Home, Run, assert_has};

const SHIFTED_CLOCK: &str = r#"
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    int status = syscall(SYS_clock_gettime, clock, time);
    if (clock == CLOCK_REALTIME) time->tv_sec += atol(getenv("DAYS_AHEAD")) * 86400;
    return status;
}"#;

fn with_clock(home: &Home, days_ahead: i32, line: &str) -> Run {
    home.compile_preload("clock", SHIFTED_CLOCK);
    home.run(line).env("LD_PRELOAD", "./clock.so").env("DAYS_AHEAD", &days_ahead.to_string())
}

#[test]
fn a_game_dated_ahead_is_named_with_its_way_out_and_hides_no_later_game() {
    let (home, other) = (Home::new(), Home::new());
    let play = "hangman --words cat.txt --player Red";
    home.run(play).typing("c a t").ok();
    with_clock(&home, 30, play).typing("c a t").ok();
    assert_has(&home.run("show").ok(), &["Game 2"]);
    home.run(play).typing("resign").ok();
    assert_has(&home.run("show").ok(), &["Game 3"]);

    let id = home.history()[0]["id"].as_str().unwrap().to_owned();
    let way_out = format!("amend {id} --remove");
    other.import(&home.export()).fails(1, &["Red on", "--until today", &way_out]);
    assert_has(&other.import(&home.run("export --until today").rows()).ok(), &["Added 2"]);
    home.run(&way_out).typing("y").ok();
    assert_has(&other.import(&home.export()).ok(), &["skipped 2"]);
}

#[test]
fn a_clock_outside_the_known_years_is_a_clear_error() {
    let home = crate::faults::played(5);
    for days in [-40_000, 100_000] {
        for line in ["hangman", "hangman --daily", "ghost A B --practice", "import -"] {
            with_clock(&home, days, line).fails(1, &["clock"]);
        }
        with_clock(&home, days, "stats --player Red --since 7d").ok();
    }
}

#[test]
fn in_a_sync_only_the_game_that_is_dated_ahead_waits() {
    let machines = crate::sync::Machines::<2>::new();
    let [fast, other] = &machines.homes;
    let play = "hangman --words cat.txt --player Red";
    with_clock(fast, 3, play).typing("c a t").ok();
    fast.run(play).typing("resign").ok();
    machines.sync(0);
    for _ in 0..2 {
        assert_has(&machines.command(1).noticed().1, &["1 game dated more than a day ahead"]);
        assert_eq!(other.export().len(), 1);
    }
    let (out, notice) = Home::new().run("import").arg(fast.db()).noticed();
    assert_has(&(out + &notice), &["Added 1 game", "1 game dated more than a day ahead"]);
    assert_has(&with_clock(other, 3, "sync").ok(), &["Received 1 game"]);
}
