//! NumPy's `.npy` arrays. Nothing is allocated on the header's word: the bytes must be there first.

use super::builder::{Builder, Choice, Outline};
use super::{Class, Floats, Format, InputError, LeftOut, Options, Place, Remedy, Table};
use crate::exact::Rational;
use crate::exact::number::excerpt;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Table, InputError> {
    let array = Array::new(bytes)?;
    let choice = Choice::new(&Outline { height: array.height, width: array.width, ..Outline::default() }, options)?;
    let mut builder = Builder::new(&choice, bytes.len())?;
    for row in (0..array.height).filter(|&row| choice.has_row(row)) {
        for &column in &choice.columns {
            builder.push(array.entry(row, column, options.floats)?)?;
        }
        if let Some(column) = choice.label.filter(|_| options.classes) {
            builder.push_label(Class::Number(array.entry(row, column, options.floats)?))?;
        }
    }
    let floats = matches!(array.element, Element::Float).then_some(options.floats);
    Ok(builder.finish(choice, Format::Npy, floats, LeftOut::default()))
}

#[derive(Clone, Copy)]
enum Element {
    Signed,
    Unsigned,
    Float,
}

struct Array<'a> {
    height: usize,
    width: usize,
    by_columns: bool,
    element: Element,
    size: usize,
    big_endian: bool,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, InputError> {
        let (header, data) = split_header(&bytes[MAGIC.len()..]).ok_or(InputError::NpyHeader)?;
        let descr = value_of(header, "descr").ok_or(InputError::NpyHeader)?;
        let descr = descr.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next()).unwrap_or(descr);
        let (element, size) = match descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr).as_bytes() {
            &[b'i', size @ (b'1' | b'2' | b'4' | b'8')] => (Element::Signed, size),
            &[b'u', size @ (b'1' | b'2' | b'4' | b'8')] | &[b'b', size @ b'1'] => (Element::Unsigned, size),
            &[b'f', size @ (b'4' | b'8')] => (Element::Float, size),
            _ => return Err(InputError::NpyType(excerpt(descr))),
        };
        let size = usize::from(size - b'0');
        let by_columns = match value_of(header, "fortran_order") {
            Some(value) if value.starts_with("True") => true,
            Some(value) if value.starts_with("False") => false,
            _ => return Err(InputError::NpyHeader),
        };
        let (height, width) = match shape(header).ok_or(InputError::NpyHeader)?[..] {
            [height] => (height, 1),
            [height, width] => (height, width),
            ref other => return Err(InputError::NpyDimensions(other.len())),
        };
        if height.checked_mul(width).and_then(|count| count.checked_mul(size)) != Some(data.len()) {
            return Err(InputError::NpyLength { height, width, size, found: data.len() });
        }
        Ok(Self { height, width, by_columns, element, size, big_endian: descr.starts_with('>'), data })
    }

    fn entry(&self, row: usize, column: usize, floats: Floats) -> Result<Rational, InputError> {
        let index = if self.by_columns { column * self.height + row } else { row * self.width + column };
        let bytes = self.data[index * self.size..][..self.size].iter();
        let append = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
        let word = if self.big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) };
        let missing = |float: f64| InputError::Missing {
            place: Place::in_array(row, column, &float.to_string()),
            remedy: Remedy::Select,
        };
        let (single, double, spare_bits) = (f32::from_bits(word as u32), f64::from_bits(word), 64 - 8 * self.size);
        match self.element {
            Element::Unsigned => Ok(word.into()),
            Element::Signed => Ok(((word << spare_bits).cast_signed() >> spare_bits).into()),
            Element::Float if self.size == 4 => floats.meaning(single).ok_or_else(|| missing(single.into())),
            Element::Float => floats.meaning(double).ok_or_else(|| missing(double)),
        }
    }
}

/// Splits what follows the magic into the header, a Python dictionary, and the data.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes {
        [1, _, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    // NumPy itself refuses a header of more than 10,000 bytes.
    let (header, data) = rest.split_at_checked(length as usize).filter(|_| length <= 10_000)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The header from the value of `key` onwards.
fn value_of<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let rest = header.split_once(key)?.1.strip_prefix(['\'', '"'])?;
    Some(rest.trim_start().strip_prefix(':')?.trim_start())
}

fn shape(header: &str) -> Option<Vec<usize>> {
    let (lengths, _) = value_of(header, "shape")?.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote long integers as `3L`.
    let lengths = lengths.trim().split_terminator(',').map(|length| length.trim().trim_end_matches('L'));
    lengths.map(|length| length.parse().ok()).collect()
}
