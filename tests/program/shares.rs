//! File systems that cannot be had here, by injecting the errors that they give.

use crate::faults::played;
use crate::harness::{Home, Run, assert_has};

/// Each call fails with the error number in its variable, for a file that is on its way into place.
const FAILING_CALLS: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fails(const char *variable, int fd) {
    char link[64], path[4096] = {0};
    sprintf(link, "/proc/self/fd/%d", fd);
    if (!getenv(variable) || readlink(link, path, 4095) < 0 || !strstr(path, ".part/content")) return 0;
    errno = atoi(getenv(variable));
    return 1;
}
#define REAL(name) ((int (*)())dlsym(RTLD_NEXT, name))

int fsync(int fd) { return fails("FSYNC", fd) ? -1 : REAL("fsync")(fd); }
int fchmod(int fd, unsigned mode) { return fails("CHMOD", fd) ? -1 : REAL("fchmod")(fd, mode); }
ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t at) {
    return fails("PWRITE", fd) ? -1 : REAL("pwrite64")(fd, bytes, length, at);
}
int rename(const char *from, const char *to) {
    static int tries;
    if (getenv("BUSY_RENAMES") && tries++ < atoi(getenv("BUSY_RENAMES"))) { errno = EACCES; return -1; }
    return REAL("rename")(from, to);
}"#;

const EPERM: &str = "1";
const EIO: &str = "5";
const EINVAL: &str = "22";
const ENOSPC: &str = "28";
const ENOTSUP: &str = "95";
const EDQUOT: &str = "122";

const WRITERS: [&str; 4] =
    ["export --output a.csv", "stats --output a.html", "db backup a.bak", "sync stick"];

fn home_with_outputs() -> Home {
    let home = played(3);
    home.compile_preload("failing", FAILING_CALLS);
    std::fs::create_dir(home.path("stick")).unwrap();
    for line in WRITERS {
        assert_eq!(home.run(line).end().status, Some(0));
    }
    home
}

/// A new game comes first, so that there is something to write.
fn failing(home: &Home, line: &str, variable: &str, value: &str) -> Run {
    crate::sync::play(home, "Red");
    home.run(line).env("LD_PRELOAD", "./failing.so").env(variable, value)
}

#[test]
fn not_supported_is_no_failure_and_a_file_in_use_is_waited_for() {
    let home = home_with_outputs();
    let faults = [
        ("FSYNC", ENOTSUP),
        ("FSYNC", EINVAL),
        ("CHMOD", ENOTSUP),
        ("CHMOD", EPERM),
        ("BUSY_RENAMES", "3"),
    ];
    for (variable, value) in faults {
        for line in WRITERS {
            let ended = failing(&home, line, variable, value).end();
            assert_eq!(ended.status, Some(0), "{line} with {variable}: {}", ended.err);
        }
    }
    let other = Home::new();
    other.run("sync").arg(home.path("stick")).ok();
    assert_eq!(other.export(), home.export());
}

#[test]
fn a_real_failure_is_still_one_and_leaves_the_old_file() {
    let home = home_with_outputs();
    let before = (home.files(), home.read("a.csv"), home.read("a.bak"));
    failing(&home, WRITERS[0], "FSYNC", EIO).fails(1, &["a.csv", "Input/output error"]);
    failing(&home, WRITERS[0], "BUSY_RENAMES", "99").fails(1, &["a.csv", "denied"]);
    for error in [ENOSPC, EDQUOT] {
        failing(&home, WRITERS[2], "PWRITE", error).fails(1, &["a.bak", "the disk is full"]);
    }
    assert!(before == (home.files(), home.read("a.csv"), home.read("a.bak")));
}

#[test]
fn sqlite_writes_nothing_on_the_share() {
    let home = home_with_outputs();
    // SQLite alone writes with pwrite.
    assert_has(&failing(&home, "sync", "PWRITE", EIO).ok(), &["Sent"]);
}
