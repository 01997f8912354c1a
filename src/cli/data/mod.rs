//! The commands that answer questions about the user's own data.

mod arguments;
mod dimension;
mod hull;
mod job;
mod separate;
mod transfer;
mod verify;

use clap::Subcommand;

use super::console::{Console, Failure, Status};

#[derive(Subcommand)]
pub(super) enum DataCommand {
    /// Decide whether points are in the convex hull of the rows
    #[command(after_help = "Example:\n  shatterproof hull iris.csv --point 5.8,3,3.8,1.2")]
    Hull(hull::Hull),

    /// Carry weights between two feature maps with one Gram matrix (Lemma A.3)
    #[command(after_help = "Example:\n  shatterproof transfer x.csv y.csv --weights 1,-1/2,3")]
    Transfer(transfer::Transfer),

    /// Find the exact hard margin of one labeling
    #[command(
        after_help = "Example:\n  shatterproof separate iris.csv --label species --positive setosa --bias"
    )]
    Separate(separate::Separate),

    /// Find the margin-adapted dimension k_gamma
    #[command(after_help = "Example:\n  shatterproof dimension iris.csv --margin 0.01,0.1,1")]
    Dimension(dimension::Dimension),

    /// Recheck a certificate, and say what it proves
    #[command(after_help = "Example:\n  shatterproof verify margin.json --input digits40.csv")]
    Verify(verify::Verify),
}

impl DataCommand {
    pub fn run(self, console: &Console) -> Result<Status, Failure> {
        match self {
            Self::Hull(command) => command.run(console),
            Self::Transfer(command) => command.run(console),
            Self::Separate(command) => command.run(console),
            Self::Dimension(command) => command.run(console),
            Self::Verify(command) => command.run(console),
        }
    }
}
