//! What every command shares: where it prints and how it ends.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Bad input or usage: the message goes to standard error and the exit status is 2.
pub(super) type Failure = Box<dyn Error + Send + Sync>;

/// The answer to a command's question, and its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Yes = 0,
    No = 1,
    Undecided = 3,
}

impl Status {
    fn style(self) -> Style {
        match self {
            Self::Yes => AnsiColor::Green,
            Self::No => AnsiColor::Red,
            Self::Undecided => AnsiColor::Yellow,
        }
        .on_default()
        .bold()
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Standard output and standard error.
#[derive(Clone, Copy)]
pub(super) struct Console {
    pub json: bool,
}

impl Console {
    /// Prints the JSON under `--json`, and otherwise the text, whose first line is the verdict.
    pub fn answer<J: Serialize>(
        &self,
        status: Status,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> J,
    ) -> Result<Status, Failure> {
        if self.json {
            self.print(&(serde_json::to_string(&json())? + "\n"))?;
        } else {
            let (text, style) = (text(), status.style());
            let (verdict, evidence) = text.split_once('\n').unwrap_or((&text, ""));
            self.print(&format!("{style}{verdict}{style:#}\n{evidence}"))?;
        }
        Ok(status)
    }

    /// Prints to standard output. A reader that has stopped reading is not an error.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }

    /// Prints a line to standard error.
    pub fn note(&self, line: &str) {
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(anstream::stderr(), "{line}");
    }

    /// Reports a failure, and gives the exit status for it.
    pub fn refuse(&self, failure: &Failure) -> ExitCode {
        let style = Status::No.style();
        self.note(&format!("{style}error:{style:#} {failure}"));
        ExitCode::from(2)
    }

    /// A spinner with the elapsed time, on a terminal only. It clears itself when dropped.
    pub fn progress(&self, message: impl Into<String>) -> ProgressBar {
        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear).with_message(message.into());
        if !bar.is_hidden() {
            bar.set_style(ProgressStyle::with_template("{spinner} {elapsed} {msg}").expect("a valid template"));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        bar
    }
}
