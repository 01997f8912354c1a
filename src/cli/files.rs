//! The files that a command reads and writes, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use same_file::Handle;

use super::console::Failure;
use crate::input;

/// Hands `read` the file or, for `-`, standard input, and puts the name before any error.
pub(super) fn from_file<T, E: Into<Failure>>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, E>,
) -> Result<T, Failure> {
    let outcome = if is_standard_input(path) {
        read(&mut io::stdin().lock()).map_err(E::into)
    } else {
        File::open(path).map_err(Failure::from).and_then(|mut file| read(&mut file).map_err(E::into))
    };
    outcome.map_err(|error| in_file(path, error))
}

/// The bytes of the file, unpacked, up to `limit` of them.
pub(super) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    from_file(path, |source| input::unpack(source, limit))
}

pub(super) fn in_file(path: &Path, error: impl std::fmt::Display) -> Failure {
    format!("{}: {error}", name(path)).into()
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// Refuses, before any long work, a certificate path that could not be written after it.
pub(super) fn ensure_writable(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    if is_standard_input(path) {
        return Err("--certificate needs a file name, since standard output holds the answer".into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(format!("cannot write {}: it is not a file in a folder that exists", path.display()).into());
    }
    ensure_not_input(path, inputs)
}

/// Refuses an output path that is one of the inputs, under any name.
fn ensure_not_input(output: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let same = |input: &&Path| {
        let handle = if is_standard_input(input) { Handle::stdin() } else { Handle::from_path(input) };
        handle.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| output == input))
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
    let buffered = |file: &File| {
        let mut out = io::BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let outcome = if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        File::create(path).and_then(|file| buffered(&file))
    } else {
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = target.parent().unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |name| File::create_new(name)).and_then(|draft| {
            buffered(draft.as_file())?;
            draft.persist(&target).map(drop).map_err(|failure| failure.error)
        })
    };
    outcome.map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
