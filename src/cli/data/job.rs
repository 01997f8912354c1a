//! Runs one question: reads its files, holds it to the time limit, and delivers the answer.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, process, thread};

use super::arguments::Common;
use crate::certificate::Certificate;
use crate::cli::console::{Console, Failure, Status};
use crate::cli::files::{ensure_writable, from_file, is_standard_input, name, write_file};
use crate::exact::{Deadline, OutOfTime};
use crate::input::{self, Options, Table};
use crate::render::data::{self as render, Answer, Input, NothingProved};
use crate::solve::SolveError;

/// How long past the limit a solver has to check and hand over its bounds.
const GRACE: Duration = Duration::from_millis(1500);
/// Work that ends sooner than this shows no progress.
const QUIET: Duration = Duration::from_millis(400);

/// A question under way.
pub(super) struct Job {
    pub deadline: Deadline,
    console: Console,
    /// The command's JSON fields, which stand even when nothing was proved.
    fields: &'static [&'static str],
    inputs: Mutex<Vec<Input>>,
}

enum Stage {
    Quiet,
    Slow { _progress: indicatif::ProgressBar },
    Over,
}

/// What a command is asked.
pub(super) struct Question<'a> {
    pub console: &'a Console,
    pub files: &'a [&'a Path],
    pub fields: &'static [&'static str],
}

impl Question<'_> {
    /// Prints the answer that `solve` finds, and saves its certificate if the user asked for it.
    pub fn certify<A: Answer>(
        &self,
        common: &Common,
        solve: impl FnOnce(&Job) -> Result<A, Failure>,
        certificate: impl FnOnce(A) -> Certificate,
    ) -> Result<Status, Failure> {
        let Some(path) = &common.certificate else { return self.answer(common.time.limit, solve) };
        ensure_writable(path, self.files)?;
        let (job, answer) = self.solve(common.time.limit, solve)?;
        let Some(answer) = answer else {
            self.console.note(&format!("nothing was proved, so {} was not written", path.display()));
            return job.print(&NothingProved(self.fields));
        };
        // A slow answer is worth having even if its certificate cannot be saved.
        let status = job.print(&answer)?;
        write_file(path, self.files, |out| certificate(answer).write_json(out).map_err(io::Error::other))?;
        Ok(status)
    }

    /// Prints the answer that `solve` finds.
    pub fn answer<A: Answer>(
        &self,
        limit: Duration,
        solve: impl FnOnce(&Job) -> Result<A, Failure>,
    ) -> Result<Status, Failure> {
        match self.solve(limit, solve)? {
            (job, Some(answer)) => job.print(&answer),
            (job, None) => job.print(&NothingProved(self.fields)),
        }
    }

    fn solve<A>(
        &self,
        limit: Duration,
        solve: impl FnOnce(&Job) -> Result<A, Failure>,
    ) -> Result<(Arc<Job>, Option<A>), Failure> {
        if self.files.iter().filter(|file| is_standard_input(file)).count() > 1 {
            return Err("only one file can come from standard input".into());
        }
        let (console, fields) = (*self.console, self.fields);
        let job = Arc::new(Job { deadline: Deadline::after(limit), console, fields, inputs: Mutex::default() });
        let stage = Arc::new(Mutex::new(Stage::Quiet));
        // The watcher is never joined: waking it would cost a small job a tenth of its time.
        let watched = (job.clone(), stage.clone());
        thread::Builder::new().spawn(move || watched.0.watch(&watched.1, limit))?;
        let outcome = solve(&job);
        *stage.lock().expect("no holder panics") = Stage::Over;
        match outcome {
            Ok(answer) => Ok((job, Some(answer))),
            Err(error) if error.is::<OutOfTime>() || error.downcast_ref() == Some(&SolveError::OutOfTime) => {
                Ok((job, None))
            }
            Err(error) => Err(error),
        }
    }
}

impl Job {
    /// Reads a table, and notes how for the answer.
    pub fn read(&self, path: &Path, options: &Options) -> Result<Table, Failure> {
        let table = from_file(path, |source| input::read(source, options))?;
        self.note_reading(path, &table);
        Ok(table)
    }

    pub fn note_reading(&self, path: &Path, table: &Table) {
        let input = Input { file: name(path), reading: table.reading.clone() };
        self.inputs.lock().expect("no holder panics").push(input);
    }

    /// Shows progress, and ends the process if work that cannot be interrupted, such as waiting for input
    /// or one huge multiplication, outlasts the limit.
    fn watch(&self, stage: &Mutex<Stage>, limit: Duration) {
        let still_running_after = |time| {
            thread::sleep(time);
            stage.lock().ok().filter(|stage| !matches!(**stage, Stage::Over))
        };
        if let Some(mut stage) = still_running_after(QUIET) {
            *stage = Stage::Slow { _progress: self.console.progress(format!("working, for at most {limit:?}")) };
        }
        // The lock is held to the end, so that a late answer cannot be printed as well.
        if let Some(mut stage) = still_running_after(limit.saturating_add(GRACE - QUIET)) {
            *stage = Stage::Over;
            // Whether or not this can be printed, the question stays undecided.
            let _ = self.print(&NothingProved(self.fields));
            process::exit(Status::Undecided as i32);
        }
    }

    fn print(&self, answer: &dyn Answer) -> Result<Status, Failure> {
        let status = answer.decision().map_or(Status::Undecided, |yes| if yes { Status::Yes } else { Status::No });
        let inputs = self.inputs.lock().expect("no holder panics");
        self.console.answer(status, || render::text(answer, &inputs), || render::json(answer, &inputs))
    }
}
