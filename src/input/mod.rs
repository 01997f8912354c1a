//! Users' files to matrices: text tables, NumPy arrays and LIBSVM, plain or gzipped.
//!
//! No data row is ever dropped, and whatever is left out is listed in the [`Reading`].
//!
//! ```
//! use shatterproof::exact::ratio;
//! use shatterproof::input::{self, Options};
//!
//! let table = input::read("name;x;y\nfirst;0,1;2\n".as_bytes(), &Options::default())?;
//! assert_eq!(table.matrix.row(0), [ratio(1, 10), ratio(2, 1)]);
//! assert_eq!(table.reading.columns_left_out.spans[0].text, "name");
//! # Ok::<(), input::InputError>(())
//! ```

mod builder;
mod error;
mod floats;
mod labels;
mod libsvm;
pub mod limits;
mod npy;
mod options;
mod reading;
mod selection;
mod text;

use std::io::Read;

pub use error::{InputError, Place, Remedy};
pub use labels::{Class, LabelError, Labels};
pub use options::{DecimalMark, Floats, Options, Separator};
pub use reading::{Format, LeftOut, Note, Reading, Reason, Span};
pub use selection::{Axis, Selection, SelectionError};

use crate::exact::Matrix;
use limits::{Limit, MAX_FILE_BYTES};

/// What a file held.
#[derive(Clone, Debug)]
pub struct Table {
    /// The chosen rows and columns.
    pub matrix: Matrix,
    /// The names of those columns, if the file has any.
    pub names: Vec<String>,
    /// The class of each row, when [`Options::classes`] asked for it and the file has labels.
    pub labels: Option<Labels>,
    /// How the file was read.
    pub reading: Reading,
}

/// Reads a table in any supported format, which its content decides and not its name.
pub fn read(source: impl Read, options: &Options) -> Result<Table, InputError> {
    let bytes = unpack(source, MAX_FILE_BYTES)?;
    if bytes.starts_with(npy::MAGIC) {
        return npy::read(&bytes, options);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.len() > MAX_FILE_BYTES {
        return Err(Limit::FileBytes(MAX_FILE_BYTES).into());
    }
    let table = if libsvm::recognizes(&text) { libsvm::read(&text, options) } else { text::read(&text, options) };
    // A complaint about a cell of a workbook or an archive would only puzzle.
    table.map_err(|error| if text.bytes().take(512).any(|byte| byte == 0) { InputError::Binary } else { error })
}

/// All the bytes of `source`, unpacked if they are gzip, up to `limit` of them.
pub fn unpack(source: impl Read, limit: usize) -> Result<Vec<u8>, InputError> {
    let bytes = read_up_to(source, limit)?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    read_up_to(flate2::bufread::MultiGzDecoder::new(bytes.as_slice()), limit).map_err(|error| match error {
        InputError::Io(error) if error.kind() != std::io::ErrorKind::OutOfMemory => InputError::Gzip(error),
        error => error,
    })
}

fn read_up_to(source: impl Read, limit: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::with_capacity(1 << 16);
    source.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(Limit::FileBytes(limit).into());
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}
