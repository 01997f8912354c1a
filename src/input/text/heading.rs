//! What stands above the data: titles and a header. A line that could be a data row is never taken for one.

use super::cell::{Kind, is_name};
use super::lines::unescape;
use super::sample::{Grid, Row};
use crate::exact::number::excerpt;
use crate::input::{InputError, Reason, Separator};

/// The rows above the data.
#[derive(Default)]
pub(super) struct Heading {
    /// How many of the first rows are titles.
    pub titles: usize,
    /// The kind of header that follows them, if one does.
    pub header: Option<Reason>,
    /// The names of the columns, if the header has one for each.
    pub names: Vec<String>,
    /// The class names of a scikit-learn header.
    pub classes: Vec<String>,
}

impl Heading {
    /// `header` is what the user said, if anything.
    pub fn find(sample: &[Row<'_>], separator: Separator, header: Option<bool>) -> Result<Self, InputError> {
        if header != Some(false)
            && let Some(heading) = Self::scikit_learn(sample)
        {
            return Ok(heading);
        }
        let last_words = sample.iter().take_while(|row| !row.has_number).last();
        let Some(grid) = Grid::of(sample, last_words.map(|row| row.fields.len())) else {
            // With no number in sight, words alone are a header, and anything else is data to complain about.
            let wordy = sample.first().is_some_and(|row| row.fields.iter().any(|field| is_name(field)));
            return Ok(if wordy && header != Some(false) { Self::header(0, &sample[0]) } else { Self::default() });
        };
        let judge = Judge { grid, spaced: separator == Separator::Space };
        let is_above = |&at: &usize| judge.is_above_data(&sample[at], sample.get(at + 1));
        let above = &sample[..(0..sample.len()).take_while(is_above).count()];
        let named = judge.header_among(above);
        if header == Some(false) {
            return Ok(Self { titles: named.unwrap_or(above.len()), ..Self::default() });
        }
        if let Some(at) = named {
            return Ok(Self::header(at, &sample[at]));
        }
        if let Some(last) = above.last()
            && let Some(heading) = judge.misfit_header(above.len() - 1, last, header.is_some())?
        {
            return Ok(heading);
        }
        Ok(match sample.get(above.len()) {
            Some(row)
                if header.is_some()
                    && row.fields.len() + 1 == judge.grid.filled
                    && judge.grid.first_column_counts() =>
            {
                Self::over_row_names(above.len(), row)
            }
            Some(row) if header.is_some() && !judge.grid.fits(row) => Self::unnamed(above.len()),
            Some(row) if header.is_some() || is_pandas_default(row) => Self::header(above.len(), row),
            Some(row) if row.counts_columns() && are_floats(&sample[above.len() + 1..]) => {
                return Err(InputError::CountingFirstRow { line: row.line.number, text: excerpt(row.line.text) });
            }
            _ => Self { titles: above.len(), ..Self::default() },
        })
    }

    /// Whether the first column is the index of pandas or the row names of R.
    pub fn has_row_names(&self) -> bool {
        self.names.len() > 1 && matches!(self.names[0].as_str(), "" | "Unnamed: 0" | "rownames")
    }

    fn unnamed(titles: usize) -> Self {
        Self { titles, header: Some(Reason::Header), ..Self::default() }
    }

    fn header(titles: usize, row: &Row<'_>) -> Self {
        Self { names: row.fields.iter().map(|name| unescape(name)).collect(), ..Self::unnamed(titles) }
    }

    fn over_row_names(titles: usize, row: &Row<'_>) -> Self {
        let mut heading = Self::header(titles, row);
        heading.names.insert(0, String::new());
        heading
    }

    /// `rows,columns,names...`, when both counts match the table below it.
    fn scikit_learn(sample: &[Row<'_>]) -> Option<Self> {
        let titles = sample.iter().position(|row| row.has_number)?;
        let (row, below) = (&sample[titles], sample.get(titles + 1)?);
        let [height, width, classes @ ..] = &row.fields[..row.filled()] else { return None };
        let (height, width) = (height.parse::<usize>().ok()?, width.parse::<usize>().ok()?);
        // Its classes are numbers, so a table with words in its third column is not one of these.
        let plausible = !classes.is_empty()
            && classes.iter().all(|class| Kind::of(class) == Kind::Text)
            && below.fields.get(2).is_none_or(|field| Kind::of(field) != Kind::Text)
            && matches!(below.filled().checked_sub(width), Some(0 | 1));
        let (mut rest, mut fields) = (row.rest.clone(), Vec::new());
        (plausible && std::iter::from_fn(|| rest.next_row(&mut fields)).count() == height).then(|| Self {
            titles,
            header: Some(Reason::ScikitLearnHeader),
            classes: classes.iter().map(|class| unescape(class)).collect(),
            ..Self::default()
        })
    }
}

/// An empty corner and then 0, 1, 2, perhaps with named columns after them.
fn is_pandas_default(row: &Row<'_>) -> bool {
    let ["", names @ ..] = &row.fields[..row.filled()] else { return false };
    let counted = names.iter().zip(0usize..).take_while(|(name, n)| **name == n.to_string()).count();
    counted > 0 && names[counted..].iter().all(|name| is_name(name))
}

/// Whether several rows all begin with three decimals, which a row of bare integers above them would not match.
fn are_floats(rows: &[Row<'_>]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| row.fields.iter().take(3).all(|field| field.contains(['.', ',', 'e'])))
}

struct Judge<'r, 'a> {
    grid: Grid<'r, 'a>,
    /// Spaces separate, so that a title falls into fields as a header does.
    spaced: bool,
}

impl Judge<'_, '_> {
    /// Whether the row cannot be data, not even with a value missing or mistyped.
    fn is_above_data(&self, row: &Row<'_>, next: Option<&Row<'_>>) -> bool {
        let (grid, first) = (&self.grid, row.fields[0]);
        let header_follows = next.is_some_and(|next| !next.has_number && grid.named_by(next).next().is_some());
        let has_words = |field: &&str| is_name(field) || (Kind::of(field) == Kind::Text && has_word(field));
        if row.has_number {
            // A title such as "Table 1" needs two of these signs, since each alone may be a slip in a data row.
            let (misplaced_word, misfit) = (is_name(first) && grid.is_numeric(0), !grid.fits(row));
            let signs = [misplaced_word, misfit, header_follows].into_iter().filter(|&sign| sign);
            signs.count() > 1 && row.fields.iter().any(has_words)
        } else if !grid.fits(row) {
            row.fields.iter().any(has_words)
        } else {
            // A spreadsheet pads a title with separators.
            let padded_title = row.filled() == 1 && grid.filled > 1 && has_words(&first);
            grid.named_by(row).next().is_some()
                || (padded_title && (grid.is_numeric(0) || header_follows || row.stands_apart()))
        }
    }

    /// The header among the rows above the data. Below a full header, even words are a data row.
    fn header_among(&self, above: &[Row<'_>]) -> Option<usize> {
        let grid = &self.grid;
        let is_header = |row: &Row<'_>| {
            !row.has_number
                && grid.fits(row)
                && row.filled() >= grid.filled.min(2)
                && grid.named_by(row).next().is_some()
        };
        let candidates = || (0..above.len()).filter(|&at| is_header(&above[at]));
        let last = candidates().next_back()?;
        let is_title = |row: &Row<'_>| {
            row.fields[..grid.filled].iter().skip(1).any(|field| field.is_empty())
                || row.stands_apart()
                || (is_prose(row) && !is_prose(&above[last]))
                || (self.spaced && grid.named_by(&above[last]).nth(1).is_some())
        };
        candidates().find(|&at| at == last || !is_title(&above[at]))
    }

    /// The last line of words, which has too few or too many fields: a header even so, or `None` for a title.
    fn misfit_header(&self, at: usize, row: &Row<'_>, declared: bool) -> Result<Option<Heading>, InputError> {
        let (grid, names) = (&self.grid, row.filled());
        let one_short = !row.has_number && !grid.fits(row) && names + 1 == grid.filled;
        let data = grid.rows[0];
        // R quotes its row names and not its numbers.
        let quoted = data.line.text.starts_with('"') && data.line.text.matches('"').count() < 2 * grid.filled;
        let counts = one_short && grid.first_column_counts();
        let surely_named = (quoted && row.line.text.starts_with('"'))
            || (names > 1 && (declared || !grid.is_numeric(0) || (counts && grid.rows.len() > 2)));
        if (one_short && surely_named) || (counts && declared) {
            return Ok(Some(Heading::over_row_names(at, row)));
        }
        if declared {
            return Ok((names > 1).then(|| Heading::unnamed(at)));
        }
        let listed = !self.spaced && !is_prose(row) && !row.has_number;
        if names > 1 && !row.stands_apart() && (listed || counts) {
            let (line, text) = (row.line.number, excerpt(row.line.text));
            return Err(InputError::UnclearHeader { line, text, fields: names, expected: grid.filled });
        }
        Ok(None)
    }
}

fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
}

/// Whether a space follows its punctuation, as in a sentence.
fn is_prose(row: &Row<'_>) -> bool {
    row.line.text.contains(", ") || row.line.text.contains("; ")
}
