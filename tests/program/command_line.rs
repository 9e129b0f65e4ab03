//! The shell's conventions, and that the reference keeps up with the program.

use crate::harness::{Home, assert_has};
use crate::history_maker::HistoryMaker;
use crate::records::{NAMES, hangman};

/// Every command with its help, found by reading the help.
fn commands(home: &Home, command: &str) -> Vec<(String, String)> {
    let help = home.run(&format!("{command} --help")).ok();
    let is_of_commands = |part: &&str| {
        !["Argument", "Option", "Global", "Example", "Usage"]
            .iter()
            .any(|other| part.starts_with(other))
    };
    let parts = help.split("\n\n").skip(1).filter(is_of_commands);
    let listed = parts.flat_map(|part| part.lines().skip(1));
    let inner =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let mut all: Vec<_> =
        inner.flat_map(|name| commands(home, format!("{command} {name}").trim())).collect();
    all.push((command.to_owned(), help));
    all
}

#[test]
fn every_command_and_flag_has_an_example_a_reference_entry_and_a_place_in_the_manual() {
    let (home, reference) = (Home::new(), include_str!("../../docs/commands.md"));
    let (commands, manual) = (commands(&home, ""), home.run("man").ok().replace("\\-", "-"));
    let word_options =
        reference.split_once("| Word option").unwrap().1.split("\n\n").next().unwrap();
    assert!(commands.len() > 20);
    for (command, help) in &commands {
        assert_has(help, &["Example"]);
        assert_has(reference, &[&format!("wordplay {command}")]);
        assert_has(&manual, &[&format!("wordplay {command}")]);
        let title = format!(
            "\n## {}\n",
            command.split(' ').next().filter(|name| !name.is_empty()).unwrap_or("Global options")
        );
        let section = reference
            .split_once(&title)
            .unwrap_or_else(|| panic!("no {title}"))
            .1
            .split("\n## ")
            .next()
            .unwrap();
        let own =
            if command.is_empty() { help } else { help.split("Global options").next().unwrap() };
        for flag in
            own.split([' ', '\n', ',']).filter(|word| word.starts_with("--") && *word != "--help")
        {
            let flag = flag.trim_end_matches(|c: char| !c.is_alphabetic());
            let is_word_option =
                section.contains("[WORD OPTIONS]") && word_options.contains(&format!("`{flag}"));
            assert!(is_word_option || section.contains(flag), "{flag} is missing from:\n{section}");
            assert_has(&manual, &[flag]);
        }
    }
}

#[test]
fn every_help_opens_with_the_line_that_lists_its_command() {
    let commands = commands(&Home::new(), "");
    for (command, help) in commands.iter().filter(|(command, _)| !command.is_empty()) {
        let (outer, name) = command.rsplit_once(' ').unwrap_or(("", command));
        let (_, outer_help) = commands.iter().find(|(command, _)| command == outer).unwrap();
        let listed = outer_help.lines().find_map(|line| line.strip_prefix(&format!("  {name} ")));
        assert_eq!(help.lines().next(), listed.map(str::trim), "{command}");
    }
}

#[test]
fn outside_a_terminal_the_bare_command_is_the_help() {
    let home = Home::new();
    assert_eq!(home.run("").ok(), home.run("--help").ok());
    insta::assert_snapshot!(home.run("").ok());
    assert_eq!(home.run("--version").ok(), format!("wordplay {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&home.run(&format!("completions {shell}")).ok(), &["hangman", "min-length"]);
    }
}

#[test]
fn wrong_usage_has_status_2() {
    let home = Home::new();
    let lines = [
        "dance",
        "hangman --daily --practice",
        "hangman --level easy --words cat.txt",
        "hangman --seed x",
        "history --all --limit 3",
        "stats chess",
        "show x",
        "import",
    ];
    for line in lines {
        home.run(line).fails(2, &["error"]);
    }
    for name in ["", "  ", "a\tb", "\u{202e}x", &"x".repeat(33)] {
        home.run("hangman --player").arg(name).fails(2, &["a name"]);
    }
    let coloured = home.run("hangman --color always --player a\x1b]0;x\x07").end().err;
    assert!(!coloured.contains("\x1b]") && !coloured.contains('\x07'));
}

#[test]
fn commands_that_add_no_game_create_no_database() {
    let home = Home::new();
    let lines = [
        "stats",
        "history",
        "export",
        "players",
        "show",
        "resume",
        "db path",
        "db check",
        "db check --repair",
        "db backup a",
        "players rename A B",
        "amend 1 --remove",
        "solve ghost",
    ];
    for line in lines {
        assert!(matches!(home.run(line).end().status, Some(0 | 1)), "{line}");
    }
    assert_eq!(home.files(), ["cat.txt", "ghost.txt"]);
}

#[test]
fn the_database_is_the_flag_else_the_variable_else_in_the_data_folder() {
    let home = Home::new();
    assert_eq!(home.run("--db a.db db path").ok(), "a.db\n");
    assert_eq!(home.run("db path").ok().trim(), home.db().to_str().unwrap());
    if cfg!(target_os = "linux") {
        home.run("hangman").env("WORDPLAY_DB", "").typing("e").ok();
        assert!(home.path(".local/share/wordplay/wordplay.db").exists());
        for name in [":memory:", "file:a.db?mode=memory"] {
            home.run(&format!("hangman --db {name}")).typing("e").ok();
            assert!(home.path(name).exists());
        }
    }
}

#[test]
fn a_closed_pipe_is_a_silent_exit() {
    let home = Home::with_games(&HistoryMaker::new(1, &NAMES).take(2500).collect::<Vec<_>>());
    for line in [
        "history --all",
        "history --all --format json",
        "export",
        "export --format jsonl",
        "words list",
        "stats",
        "man",
        "completions bash",
        "hangman",
    ] {
        assert_eq!(home.run(line).into_closed_pipe(), (Some(0), String::new()), "{line}");
    }
}

#[test]
fn colour_in_a_pipe_has_to_be_asked_for() {
    let home = Home::with_games(&[hangman(1, "Red", true)]);
    for line in ["stats", "history", "hangman", "--help"] {
        assert!(!home.run(line).ok().contains('\x1b'));
        assert!(
            home.run(&format!("--color always {line}")).env("NO_COLOR", "1").ok().contains('\x1b')
        );
    }
    assert!(!home.run("stats --format csv --color always").ok().contains('\x1b'));
}

#[test]
fn licenses_has_the_notices_of_the_words_and_the_libraries() {
    let notices = Home::new().run("licenses").ok();
    let parts = ["Kevin Atkinson", "Princeton University", "  rusqlite ", "Permission is hereby"];
    assert_has(&notices, &parts);
}

#[test]
fn completions_go_on_after_help_and_a_command() {
    let script = Home::new().run("completions fish").ok();
    let after_help =
        |line: &&str| line.contains("using_subcommand help; and __fish_seen_subcommand_from lists");
    assert!(
        script.lines().filter(after_help).any(|line| line.contains("-a \"rename\"")),
        "{script}"
    );
}
