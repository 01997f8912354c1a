//! Text tables. The first rows give the layout, one pass surveys the rest, and a second reads the numbers.

mod cell;
mod heading;
mod lines;
mod numbers;
mod sample;
mod separator;
mod survey;

pub(super) use cell::{label_of, refusal};
pub(super) use lines::Lines;

use super::builder::{Builder, Choice, Outline};
use super::limits::{Limit, MAX_COLUMNS};
use super::{Format, InputError, LeftOut, Note, Options, Place, Reason, Remedy, Separator, Table};
use crate::exact::number::excerpt;
use heading::Heading;
use numbers::Numbers;
use sample::{Grid, Row};
use survey::{Model, Survey};

pub(super) fn read(text: &str, options: &Options) -> Result<Table, InputError> {
    let mut left_out = LeftOut::default();
    let layout = Layout::find(text, options, &mut left_out)?;
    let survey = Survey::of(layout.data.clone(), layout.model, &mut left_out, |row| layout.remedy(row))?;
    if let Some(line) = survey.totals.filter(|_| options.rows.is_none()) {
        return Err(InputError::Totals { line: line.number, text: excerpt(line.text), rows: survey.height - 1 });
    }
    let outline = Outline {
        height: survey.height,
        width: layout.model.width,
        unusable: survey.unusable(&layout.heading),
        names: layout.names(),
    };
    let choice = Choice::new(&outline, options)?;
    let floats = survey.dumped.then_some(options.floats);
    let mut numbers = Numbers::new(layout.separator, options.decimal, floats);
    let mut builder = Builder::new(&choice, text.len())?;
    let (mut lines, mut fields) = (layout.data.clone(), Vec::new());
    for row in 0..survey.height {
        let Some(line) = lines.next_row(&mut fields).map(|line| line.number) else { break };
        let (chosen, cell) = (choice.has_row(row), |column: usize| fields.get(column).copied().unwrap_or(""));
        for &column in &choice.columns {
            // A row that is not chosen still has its say on the decimal mark.
            match numbers.coordinate(line, column, cell(column)) {
                _ if !chosen => {}
                Ok(value) => builder.push(value)?,
                Err(flaw) => {
                    return Err(refusal(Place::on_line(line, column, cell(column)), flaw, layout.remedy(row)));
                }
            }
        }
        if let Some(column) = choice.label.filter(|_| chosen && options.classes) {
            builder.push_label(label_of(line, column, cell(column), numbers.value(cell(column)))?)?;
        }
    }
    let format = Format::Text { separator: layout.separator, decimal_comma: numbers.finish()? };
    let notes = layout.notes(&choice, options);
    let mut table = builder.finish(choice, format, floats, left_out);
    table.reading.notes = notes;
    if let Some(labels) = &mut table.labels {
        labels.names = layout.heading.classes;
    }
    Ok(table)
}

/// Where the data are, and what stands above them.
struct Layout<'a> {
    separator: Separator,
    heading: Heading,
    /// The position above the first data row.
    data: Lines<'a>,
    first_row: Row<'a>,
    model: Model,
}

impl<'a> Layout<'a> {
    fn find(text: &'a str, options: &Options, left_out: &mut LeftOut) -> Result<Self, InputError> {
        let mut top = Lines::new(text, Separator::Comma);
        let skipped = std::iter::from_fn(|| top.next_whole()).take(options.skip_lines).count();
        left_out.add(0..skipped, Reason::Skipped, "");
        let separator = options.separator.unwrap_or_else(|| separator::find(top.clone(), options.decimal));
        let mut data = top.with_separator(separator);
        let mut sample = sample::first_rows(data.clone());
        if sample.iter().any(|row| row.fields.len() > MAX_COLUMNS) {
            return Err(Limit::Columns.into());
        }
        let heading = Heading::find(&sample, separator, options.header)?;
        for reason in std::iter::repeat_n(Reason::Title, heading.titles).chain(heading.header) {
            data.next_row_noting(&mut Vec::new(), left_out);
            let row = sample.remove(0);
            let text = if reason == Reason::Title { row.line.text.trim_end_matches([',', ';', '\t']) } else { "" };
            left_out.add(row.line.number - 1..row.line.number, reason, text);
        }
        let model = Grid::of(&sample, Some(heading.names.len()))
            .map(|grid| grid.rows[0])
            .or(sample.first())
            .ok_or(InputError::NoRows)?;
        let model = Model { line: model.line.number, width: model.fields.len() };
        Ok(Self { separator, heading, data, first_row: sample.swap_remove(0), model })
    }

    /// The header's names, or else those of a comment just above the data, as `numpy.savetxt` writes them.
    fn names(&self) -> Vec<String> {
        let (mut lines, mut fields) = (self.data.clone(), Vec::new());
        let comment = std::iter::from_fn(|| lines.next(&mut fields)).take_while(|line| line.empty.is_some()).last();
        let Some(comment) = comment.filter(|_| self.heading.header.is_none()) else {
            return self.heading.names.clone();
        };
        Lines::new(comment.text.trim_start_matches([' ', '#']), self.separator).next(&mut fields);
        let fitting = fields.len() == self.model.width;
        fields.into_iter().filter(|_| fitting).map(lines::unescape).collect()
    }

    /// What may settle an error in a data row, counted from 0.
    fn remedy(&self, row: usize) -> Remedy {
        match self.heading.header {
            None if row == 0 => Remedy::Header,
            Some(_) if row == 0 && !self.first_row.has_number => Remedy::SkipLines,
            _ => Remedy::Select,
        }
    }

    fn notes(&self, choice: &Choice, options: &Options) -> Vec<Note> {
        let (first, column) = (&self.first_row, self.first_row.filled());
        let counts = first.counts_columns() && self.heading.header.is_none() && options.header.is_none();
        let classes = !self.heading.classes.is_empty() && choice.columns.contains(&(column - 1));
        let notes = [
            counts.then_some(Note::FirstRowCounts { line: first.line.number }),
            classes.then_some(Note::ClassesAsCoordinate { column }),
        ];
        notes.into_iter().flatten().collect()
    }
}
