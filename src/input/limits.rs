//! How large a file may be. The limits on one number are in [`number`](crate::exact::number).

use crate::exact::{Matrix, Rational};

/// The longest file, after unpacking.
pub const MAX_FILE_BYTES: usize = 240_000_000;
/// The most memory that a file and its numbers may take together.
pub const MAX_MEMORY_BYTES: usize = 950_000_000;
/// The most digits that a table's long numbers may have in all, once their exponents are written out.
pub const MAX_TOTAL_DIGITS: u64 = 400_000_000;
/// The most columns, and the largest LIBSVM index.
pub const MAX_COLUMNS: usize = 2_000_000;
/// The most entries of a LIBSVM table, once its zeros are written out, unless the file is long enough for more.
pub const MAX_SPARSE_ENTRIES: usize = 5_000_000;
/// The most entries for each byte of a longer LIBSVM file.
pub const MAX_ENTRIES_PER_BYTE: usize = 50;
/// The most distinct labels.
pub const MAX_CLASSES: usize = 10_000;

/// What a number that does not fit a machine word takes on the heap, besides its digits.
const LONG_NUMBER_BYTES: usize = 144;

/// The limit that a file went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// [`MAX_FILE_BYTES`], or the limit that the caller gave.
    #[error("the file is larger than the limit of {} MB, unpacked", .0 / 1_000_000)]
    FileBytes(usize),
    /// [`MAX_MEMORY_BYTES`].
    #[error(
        "the table needs more than the limit of {} MB of memory; choose a part with --rows or --columns",
        MAX_MEMORY_BYTES / 1_000_000
    )]
    Memory,
    /// [`MAX_TOTAL_DIGITS`].
    #[error("written out, the numbers have more than the limit of {MAX_TOTAL_DIGITS} digits in all")]
    TotalDigits,
    /// [`MAX_COLUMNS`].
    #[error("there are more than the limit of {MAX_COLUMNS} columns")]
    Columns,
    /// [`MAX_SPARSE_ENTRIES`], or what [`MAX_ENTRIES_PER_BYTE`] comes to.
    #[error(
        "with its zeros the table has more than the limit of {0} entries; choose a part with \
         --rows or --columns"
    )]
    SparseEntries(usize),
    /// [`MAX_CLASSES`].
    #[error("the label column has more than the limit of {MAX_CLASSES} classes")]
    Classes,
    /// The machine gave less memory than the limits allow.
    #[error("there is not enough memory for the table")]
    Machine,
}

/// The entries of a matrix, gathered within the limits.
pub(super) struct Entries {
    values: Vec<Rational>,
    bytes_left: usize,
    bits_left: u64,
}

impl Entries {
    /// Room for `count` entries, beside a file of `file_bytes`.
    pub fn reserve(count: usize, file_bytes: usize) -> Result<Self, Limit> {
        let bytes = count.saturating_mul(size_of::<Rational>()).saturating_add(file_bytes);
        let bytes_left = MAX_MEMORY_BYTES.checked_sub(bytes).ok_or(Limit::Memory)?;
        let mut values = Vec::new();
        values.try_reserve_exact(count).map_err(|_| Limit::Machine)?;
        // Three digits are ten bits, near enough.
        Ok(Self { values, bytes_left, bits_left: MAX_TOTAL_DIGITS / 3 * 10 })
    }

    #[inline(always)]
    pub fn push(&mut self, value: Rational) -> Result<(), Limit> {
        if value.small_parts().is_none() {
            self.make_room_for_long(value.bits())?;
        }
        self.values.push(value);
        Ok(())
    }

    fn make_room_for_long(&mut self, bits: u64) -> Result<(), Limit> {
        self.bits_left = self.bits_left.checked_sub(bits).ok_or(Limit::TotalDigits)?;
        self.bytes_left = self.bytes_left.checked_sub(LONG_NUMBER_BYTES + bits as usize / 8).ok_or(Limit::Memory)?;
        Ok(())
    }

    pub fn into_matrix(self, height: usize, width: usize) -> Matrix {
        Matrix::from_entries(height, width, self.values)
    }
}
