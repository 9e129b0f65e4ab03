//! The first page of `--help`, with the commands grouped by what people want to do.

use std::fmt::Write;

use clap::Command;

/// Each heading, and the first of its commands in their order.
const GROUPS: [(&str, &str); 6] = [
    ("Play", "hangman"),
    ("See how it went", "stats"),
    ("Words and classes", "lists"),
    ("Mend a mistake", "players"),
    ("Keep and share your games", "sync"),
    ("About the program", "completions"),
];

/// clap has only one heading for all commands.
pub(super) fn grouped(program: Command) -> Command {
    let (header, literal) = (program.get_styles().get_header(), program.get_styles().get_literal());
    let mut page = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for command in program.get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
        if let Some((heading, _)) = GROUPS.iter().find(|(_, first)| *first == name) {
            let _ = writeln!(page, "\n{header}{heading}:{header:#}");
        }
        let _ = writeln!(page, "  {literal}{name:13}{literal:#}{about}");
    }
    let _ = write!(page, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    program.help_template(page)
}
