//! What every command shares: where it prints, how it ends, and how it writes a file.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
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

/// Refuses an output path that is one of the inputs, under any name.
pub(super) fn ensure_not_input(output: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let same = |input: &&Path| match input.to_str() {
        Some("-") => same_file::Handle::stdin()
            .is_ok_and(|stdin| same_file::Handle::from_path(output).is_ok_and(|out| out == stdin)),
        _ => same_file::is_same_file(output, input).unwrap_or(false),
    };
    if output.is_file() && inputs.iter().any(same) {
        return Err(format!("{} is an input, and will not be written over", output.display()).into());
    }
    Ok(())
}

/// Writes a file whole or not at all, and never over one of the inputs.
pub(super) fn write_file(
    path: &Path,
    inputs: &[&Path],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    ensure_not_input(path, inputs)?;
    let buffered = |file: &std::fs::File| {
        let mut out = io::BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let outcome = if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        std::fs::File::create(path).and_then(|file| buffered(&file))
    } else {
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = target.parent().unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name)).and_then(|draft| {
            buffered(draft.as_file())?;
            draft.persist(&target).map(drop).map_err(|failure| failure.error)
        })
    };
    outcome.map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
