//! LIBSVM's sparse text: a label, then `index:value` for each entry that is not 0.

use super::builder::{Builder, Choice, Outline};
use super::limits::{Limit, MAX_COLUMNS, MAX_ENTRIES_PER_BYTE, MAX_SPARSE_ENTRIES};
use super::text::{Lines, label_of, refusal};
use super::{Format, InputError, LeftOut, Options, Place, Remedy, Separator, Table};
use crate::exact::{Rational, number};

/// Whether a line near the top is a label followed by nothing but pairs.
pub(super) fn recognizes(text: &str) -> bool {
    let is_pair = |field: &&str| {
        field.split_once(':').is_some_and(|(index, value)| {
            index == "qid" || index.bytes().all(|byte| byte.is_ascii_digit()) && !value.contains([':', ',', ';'])
        })
    };
    let (mut lines, mut fields) = (Lines::new(text, Separator::Space), Vec::new());
    if memchr::memchr(b':', text.as_bytes()).is_none() {
        return false;
    }
    // A row of zeros is a bare label, which tells nothing, and nor does a title.
    for _ in 0..1000 {
        match (lines.next_row(&mut fields), &fields[..]) {
            (Some(_), [label, pairs @ ..]) if pairs.is_empty() || number::parse(label).is_err() => {}
            (Some(_), [_, pairs @ ..]) => {
                return pairs.first().is_some_and(is_pair)
                    && pairs.iter().filter(|field| is_pair(field)).count() * 2 > pairs.len();
            }
            _ => break,
        }
    }
    false
}

pub(super) fn read(text: &str, options: &Options) -> Result<Table, InputError> {
    if options.label.as_deref().is_some_and(|label| !["1", "last", "label"].contains(&label)) {
        return Err(InputError::LibsvmLabel);
    }
    let (mut fields, mut pairs) = (Vec::new(), Vec::new());
    let (mut height, mut largest, mut zero_based, mut left_out) = (0, 0, false, LeftOut::default());
    let mut lines = Lines::new(text, Separator::Space);
    while let Some(line) = lines.next_row_noting(&mut fields, &mut left_out) {
        split_pairs(line.number, &fields, &mut pairs)?;
        zero_based |= pairs.first().is_some_and(|pair| pair.index == 0);
        largest = largest.max(pairs.last().map_or(0, |pair| pair.index));
        height += 1;
    }

    let outline = Outline { height, width: largest + usize::from(zero_based), ..Outline::default() };
    let choice = Choice::new(&outline, &Options { label: None, ..options.clone() })?;
    let most = text.len().saturating_mul(MAX_ENTRIES_PER_BYTE).max(MAX_SPARSE_ENTRIES);
    if choice.entry_count() > most {
        return Err(Limit::SparseEntries(most).into());
    }
    let mut builder = Builder::new(&choice, text.len())?;
    let mut lines = Lines::new(text, Separator::Space);
    for row in 0..height {
        let Some(line) = lines.next_row(&mut fields).filter(|_| choice.has_row(row)) else { continue };
        split_pairs(line.number, &fields, &mut pairs)?;
        for &column in &choice.columns {
            let index = column + usize::from(!zero_based);
            let pair = pairs.binary_search_by_key(&index, |pair| pair.index).ok().map(|at| pairs[at].value);
            builder.push(pair.map_or(Ok(Rational::ZERO), |value| {
                let place = || Place::on_line(line.number, column, value);
                number::parse(value).map_err(|flaw| refusal(place(), flaw, Remedy::Select))
            })?)?;
        }
        if options.classes {
            builder.push_label(label_of(line.number, 0, fields[0], number::parse(fields[0]))?)?;
        }
    }
    Ok(builder.finish(choice, Format::Libsvm { zero_based }, None, left_out))
}

struct Pair<'a> {
    index: usize,
    value: &'a str,
}

fn split_pairs<'a>(line: usize, fields: &[&'a str], pairs: &mut Vec<Pair<'a>>) -> Result<(), InputError> {
    pairs.clear();
    if fields.len() > MAX_COLUMNS {
        return Err(Limit::Columns.into());
    }
    for (at, field) in fields.iter().enumerate().filter(|(_, field)| !field.starts_with("qid:")) {
        let place = || Place::on_line(line, at, field);
        let (index, value) = match field.split_once(':') {
            None if at == 0 && number::parse(field).is_ok() => continue,
            Some((index, value)) if at > 0 && !index.is_empty() && index.bytes().all(|b| b.is_ascii_digit()) => {
                (index.parse().ok().filter(|&index| index <= MAX_COLUMNS), value)
            }
            _ => return Err(InputError::LibsvmPair(place())),
        };
        let index = index.ok_or_else(|| InputError::LibsvmIndex(place()))?;
        if pairs.last().is_some_and(|previous| previous.index >= index) {
            return Err(InputError::LibsvmPair(place()));
        }
        pairs.push(Pair { index, value });
    }
    Ok(())
}
