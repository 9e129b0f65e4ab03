//! `wordplay man`: one page for all commands.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

pub fn write(program: Command, out: &mut dyn Write) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(out)?;
    for command in program.get_subcommands() {
        describe(command, program.get_name(), out)?;
    }
    page.render_version_section(out)
}

/// A command's help as a subsection, and then its own commands'.
fn describe(command: &Command, parent: &str, out: &mut dyn Write) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let without_globals = command.clone().mut_args(|argument| {
        let is_everywhere = argument.is_global_set() || argument.get_id() == "help";
        argument.hide(is_everywhere)
    });
    let help = without_globals.bin_name(&name).term_width(72).render_help();
    let mut section = Roff::new();
    section.control("SS", [name.as_str()]).control("nf", []);
    section.text([roman(help.to_string())]).control("fi", []).to_writer(out)?;
    command.get_subcommands().try_for_each(|inner| describe(inner, &name, out))
}
