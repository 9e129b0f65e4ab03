//! Adjustments to the help that clap makes.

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

/// Groups the commands by what people want to do. clap has only one heading for them all.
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

/// Lets a shell complete `wordplay help lists add`. clap copies the commands under `help` before it
/// has built the deferred ones' own commands.
pub(super) fn with_inner_commands(mut program: Command) -> Command {
    program.build();
    let built = program.clone();
    let complete = |entry: Command| {
        let is_lacking = !entry.has_subcommands() && entry.get_name() != "help";
        let command = built.find_subcommand(entry.get_name()).filter(|_| is_lacking);
        let Some(command) = command else { return entry };
        let inner = command.get_subcommands().filter(|inner| inner.get_name() != "help");
        entry.subcommands(inner.map(|inner| {
            let path = format!("wordplay help {} {}", command.get_name(), inner.get_name());
            let about = inner.get_about().cloned().unwrap_or_default();
            Command::new(inner.get_name().to_owned()).bin_name(path).about(about)
        }))
    };
    program.mut_subcommand("help", |help| help.mut_subcommands(complete))
}
