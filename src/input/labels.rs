//! The classes of a table's rows.

use std::collections::HashMap;

use itertools::Itertools;

use super::limits::{Limit, MAX_CLASSES};
use crate::exact::Rational;
use crate::exact::number::{self, excerpt};

/// One value of the label column. Numbers are compared by value, so `1`, `+1` and `1.0` are one class.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// A number.
    Number(Rational),
    /// Anything else, as it was typed.
    Text(String),
}

impl From<&str> for Class {
    fn from(text: &str) -> Self {
        number::parse(text).map_or_else(|_| Self::Text(text.into()), Self::Number)
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(value) => f.write_str(&value.abridged()),
            Self::Text(text) => f.write_str(&excerpt(text)),
        }
    }
}

/// The class of each row.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// Each class, with the order in which it first appeared.
    ids: HashMap<Class, u32>,
    of_row: Vec<u32>,
    /// What a scikit-learn header calls the classes 0, 1, 2.
    pub(super) names: Vec<String>,
}

/// Labels that do not make one labeling.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LabelError {
    #[error("there are {count} classes ({classes}); name the positive one with --positive")]
    ManyClasses { count: usize, classes: String },
    #[error("no row has the label `{wanted}`; the classes are {classes}")]
    NoSuchClass { wanted: String, classes: String },
    #[error(
        "the labels `{0}` and `{1}` look like one class spelled two ways; spell them alike, or rename one if they differ"
    )]
    TwoSpellings(Class, Class),
}

impl Labels {
    pub(super) fn push(&mut self, class: Class) -> Result<(), Limit> {
        let next = self.ids.len() as u32;
        self.of_row.push(*self.ids.entry(class).or_insert(next));
        if self.ids.len() > MAX_CLASSES { Err(Limit::Classes) } else { Ok(()) }
    }

    pub(super) fn reorder(&mut self, rows: &[usize]) {
        self.of_row = rows.iter().map(|&row| self.of_row[row]).collect();
    }

    /// The classes in increasing order, each with its number of rows.
    pub fn classes(&self) -> Vec<(&Class, usize)> {
        let mut counts = vec![0; self.ids.len()];
        self.of_row.iter().for_each(|&id| counts[id as usize] += 1);
        self.ids.iter().map(|(class, &id)| (class, counts[id as usize])).sorted().collect()
    }

    /// The class of a row, counted from 0.
    pub fn of_row(&self, row: usize) -> Option<&Class> {
        let wanted = self.of_row.get(row)?;
        self.ids.iter().find_map(|(class, id)| (id == wanted).then_some(class))
    }

    /// Whether each row is of the class.
    pub fn rows_of(&self, class: &Class) -> impl Iterator<Item = bool> {
        let id = self.ids.get(class);
        self.of_row.iter().map(move |row| Some(row) == id)
    }

    /// The class to set against the rest: the one that is `wanted`, or else the greater of two.
    pub fn positive(&self, wanted: Option<&str>) -> Result<Class, LabelError> {
        let all: Vec<&Class> = self.ids.keys().sorted().collect();
        let classes = || all.iter().take(12).join(", ") + if all.len() > 12 { ", …" } else { "" };
        let positive = match (wanted, &all[..]) {
            (None, &[only] | &[_, only]) => only.clone(),
            (None, _) => return Err(LabelError::ManyClasses { count: all.len(), classes: classes() }),
            (Some(wanted), _) => {
                let named = self.names.iter().position(|name| name == wanted).map(|n| Class::Number(n.into()));
                let mut readings = std::iter::once(wanted.into()).chain(named);
                let found = readings.find(|class| self.ids.contains_key(class));
                found.ok_or_else(|| LabelError::NoSuchClass { wanted: excerpt(wanted), classes: classes() })?
            }
        };
        match all.into_iter().find(|other| respells(other, &positive)) {
            Some(other) => Err(LabelError::TwoSpellings(positive, other.clone())),
            None => Ok(positive),
        }
    }
}

/// Whether two words differ only in case, letter width, control codes or a final full stop. Single letters
/// such as `a` and `A` are real classes.
fn respells(one: &Class, other: &Class) -> bool {
    let (Class::Text(one), Class::Text(other)) = (one, other) else { return false };
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => letter,
    };
    let plain = |word: &str| {
        let letters = word.trim_end_matches('.').chars().filter(|letter| !letter.is_control());
        letters.map(narrow).flat_map(char::to_lowercase).collect::<String>()
    };
    one != other && plain(one) == plain(other) && plain(one).chars().count() > 2
}
