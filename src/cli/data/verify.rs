//! `verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::arguments::{ReadingFlags, TimeLimit};
use super::job::{Job, Question, from_file, in_file, name};
use super::separate::signs;
use crate::certificate::{Certificate, CheckError, FormatError, Label, Sample, Source};
use crate::cli::console::{Console, Failure, Status};
use crate::exact::{Matrix, OutOfTime};
use crate::input::{self, Labels, Options, Table};
use crate::render::data::Verification;

/// The longest certificate, after unpacking, and the most numbers in it.
const MAX_BYTES: usize = 500_000_000;
const MAX_NUMBERS: usize = 60_000_000;

#[derive(Args)]
pub(in crate::cli) struct Verify {
    /// A certificate, or `-` for standard input
    certificate: PathBuf,
    /// Also check that its data are those of this file, read with the same flags; twice for the X and Y of `transfer`
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// For `separate`, the class that was positive; any one class unless told
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, requires = "input")]
    positive: Option<String>,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Verify {
    pub fn run(self, console: &Console) -> Result<Status, Failure> {
        let files = std::iter::once(&self.certificate).chain(&self.input).map(PathBuf::as_path).collect_vec();
        Question { console, files: &files, fields: &["valid"] }.answer(self.time.limit, |job| {
            let certificate = self.read_certificate(job)?;
            let failure = match self.other_data(job, &certificate)? {
                Some(difference) => Some(difference),
                None => match certificate.verify(&job.deadline) {
                    Ok(()) => None,
                    Err(CheckError::Rejected(condition)) => Some(condition.to_string()),
                    Err(CheckError::OutOfTime) => return Err(OutOfTime.into()),
                    Err(error @ CheckError::TooLarge) => return Err(in_file(&self.certificate, error)),
                },
            };
            Ok(Verification { certificate, failure })
        })
    }

    fn read_certificate(&self, job: &Job) -> Result<Certificate, Failure> {
        let path = &self.certificate;
        let json = from_file(path, |source| input::unpack(source, MAX_BYTES))?;
        if json.iter().filter(|&&byte| byte == b',').count() > MAX_NUMBERS {
            return Err(in_file(path, format!("it holds more than the limit of {MAX_NUMBERS} numbers")));
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
        Certificate::from_json(json, &job.deadline).map_err(|error| match error {
            FormatError::OutOfTime => OutOfTime.into(),
            error => in_file(path, error),
        })
    }

    /// How the first input that is not the certificate's data differs from it.
    fn other_data(&self, job: &Job, certificate: &Certificate) -> Result<Option<String>, Failure> {
        let data = certificate.data();
        if self.input.len() > data.len() {
            return Err(
                format!("too many --input files for a certificate of `{}`", certificate.kind()).into()
            );
        }
        let mut options = Options { square: is_square(certificate), ..self.reading.options() };
        if certificate.labels().is_some() {
            options.classes = true;
            options.label.get_or_insert_with(|| "last".into());
        }
        for (path, matrix) in self.input.iter().zip(data) {
            let table = job.read(path, &options)?;
            let mut found = difference(matrix, &table);
            if let (None, Some(signs), Some(labels)) = (&found, certificate.labels(), &table.labels) {
                found = (!self.has_labels(path, signs, labels)?).then(|| "the labels differ".into());
            }
            if let Some(found) = found {
                return Ok(Some(format!("the certificate is not about {}: {found}", name(path))));
            }
        }
        Ok(None)
    }

    /// Whether the certificate sets one class of the file against the rest.
    fn has_labels(&self, path: &Path, certified: &[Label], labels: &Labels) -> Result<bool, Failure> {
        let class = match &self.positive {
            Some(wanted) => Some(labels.positive(Some(wanted)).map_err(|error| in_file(path, error))?),
            None => certified
                .iter()
                .position(|&label| label == Label::Positive)
                .and_then(|row| labels.of_row(row).cloned()),
        };
        Ok(class.is_some_and(|class| signs(labels, &class) == certified))
    }
}

fn is_square(certificate: &Certificate) -> bool {
    match certificate {
        Certificate::Dimension(dimension) => dimension.source == Source::Covariance,
        Certificate::Shatter(shatter) => matches!(shatter.sample, Sample::Gram(_)),
        Certificate::Gram(_) => true,
        Certificate::Hull(_) | Certificate::Separate(_) | Certificate::Transfer(_) => false,
    }
}

fn difference(certified: &Matrix, Table { matrix, reading, .. }: &Table) -> Option<String> {
    if certified.shape() != matrix.shape() {
        let [here, there] =
            [certified, matrix].map(|matrix| format!("{} × {}", matrix.height(), matrix.width()));
        return Some(format!(
            "its matrix is {here} and the file's is {there}; pass the flags that it was made with"
        ));
    }
    let (at, (here, there)) =
        certified.entries().iter().zip(matrix.entries()).find_position(|(a, b)| a != b)?;
    let (row, coordinate) = (reading.row_number(at / matrix.width()), at % matrix.width() + 1);
    Some(format!(
        "row {row}, coordinate {coordinate} is {} in it and {} in the file",
        here.abridged(),
        there.abridged()
    ))
}
