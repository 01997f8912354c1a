//! The command line: arguments and exit codes.

mod console;
mod data;

use std::process::ExitCode;

use clap::Parser;

use console::Console;
use data::DataCommand;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: DataCommand,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Arguments { json, command } = Arguments::parse();
    let console = Console { json };
    command.run(&console).map_or_else(|failure| console.refuse(&failure), ExitCode::from)
}
