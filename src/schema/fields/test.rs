//! Tests on the value of a field, such as `clues<=24`.

use std::fmt;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;
use std::str::FromStr;

use super::{Field, FieldType, Key, Keys, Value};
use crate::error::{Error, ErrorKind, Message, one_named};
use crate::solver::{Ordering, Puzzle, Technique};

/// A test on one field of a record, which null always fails.
///
/// Its text is `FIELD=VALUE`, with `!=`, `<`, `<=`, `>` or `>=` in place of `=`, or `FIELD=A..B` with both ends
/// included and either left out. Grades go from easy to hard, and techniques by their place in the ordering. On a
/// list of techniques, `=` asks whether it has one and `!=` whether it lacks it. The value is checked by the job,
/// which knows the ordering.
///
/// ```
/// use ninefold::jobs::Test;
///
/// let test: Test = "grade>=hard".parse()?;
/// assert_eq!(test.field().name(), "grade");
/// assert!("grade".parse::<Test>().is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    field: Field,
    operator: &'static str,
    operand: String,
}

/// Those of two characters first, so that they are not taken for their first.
const OPERATORS: [&str; 7] = ["!=", "<=", ">=", "==", "=", "<", ">"];

impl Test {
    /// The field that it tests.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The test under this ordering, and for a field that is counted up to `limit`.
    pub(crate) fn check(&self, ordering: &Ordering, limit: Option<u32>) -> Result<Check, Error> {
        let keys = Keys::new(&self.field, ordering);
        let check =
            self.rule(&keys, ordering).map(|rule| Check { keys, rule, is_negated: self.operator == "!=" });
        check.and_then(|check| check.within(limit)).map_err(|error| {
            ErrorKind::Request
                .because(Message::from(format!("in the test {self}: ")).and(error.message().clone()))
        })
    }

    fn rule(&self, keys: &Keys, ordering: &Ordering) -> Result<Rule, Error> {
        let kind = self.field.kind();
        let operand = self.operand.as_str();
        let is_equality = matches!(self.operator, "=" | "==" | "!=");
        let has_order = !matches!(kind, FieldType::Boolean | FieldType::Grid | FieldType::Techniques);
        if !is_equality && !has_order {
            return Err(ErrorKind::Request.because(format!("{} takes only = and !=", self.field)));
        }
        if kind == FieldType::Techniques {
            let names = Vec::from_iter(ordering.techniques().iter().map(Technique::name));
            return Ok(Rule::Has(place_among("technique of the ordering", operand, &names)?));
        }
        let key = |text: &str| self.key(text.trim(), keys);
        // Two dots are also part of a grid or a path.
        let is_end =
            |end: &str| kind != FieldType::Text || end.is_empty() || Key::number(end.trim()).is_some();
        let ends = operand.split_once("..").filter(|&(low, high)| has_order && is_end(low) && is_end(high));
        let (low, high) = match (self.operator, ends) {
            (_, Some((low, high))) if is_equality && operand != ".." => {
                let end = |text: &str| if text.is_empty() { Ok(Unbounded) } else { key(text).map(Included) };
                (end(low)?, end(high)?)
            }
            ("<", _) => (Unbounded, Excluded(key(operand)?)),
            ("<=", _) => (Unbounded, Included(key(operand)?)),
            (">", _) => (Excluded(key(operand)?), Unbounded),
            (">=", _) => (Included(key(operand)?), Unbounded),
            _ => (Included(key(operand)?), Included(key(operand)?)),
        };
        if matches!((&low, &high), (Included(low), Included(high)) if low > high) {
            return Err(ErrorKind::Request.because("a range goes from the lesser value to the greater"));
        }
        Ok(Rule::Between(low, high))
    }

    fn key(&self, text: &str, keys: &Keys) -> Result<Key, Error> {
        let wrong =
            |wanted| ErrorKind::Request.because(format!("{} takes {wanted}, not {text:?}", self.field));
        match self.field.kind() {
            FieldType::Boolean => {
                one_named("value", text, [("true", true), ("false", false)]).map(Key::whole)
            }
            FieldType::Integer | FieldType::Position => {
                text.parse::<u64>().map(Key::whole).map_err(|_| wrong("a whole number"))
            }
            FieldType::Decimal => Key::number(text).ok_or_else(|| wrong("a number")),
            FieldType::Name => {
                let names = Vec::from_iter(keys.choices.iter().map(String::as_str));
                place_among("value", text, &names).map(|place| Key::whole(place as u64))
            }
            FieldType::Grid => {
                let grid =
                    text.parse::<Puzzle>().map_err(|error| ErrorKind::Request.because(error.to_string()))?;
                Ok(Key::Text(grid.to_string().into()))
            }
            FieldType::Text | FieldType::Techniques | FieldType::Sweeps => {
                Key::of_text(text).ok_or_else(|| wrong("a number or some text"))
            }
        }
    }
}

/// A technique is found under any of its spellings.
fn place_among(what: &str, name: &str, names: &[&str]) -> Result<usize, Error> {
    let technique = name.parse::<Technique>().ok();
    let place = names.iter().position(|known| technique.is_some() && known.parse().ok() == technique);
    place.map_or_else(|| one_named(what, name, names.iter().copied().zip(0..)), Ok)
}

impl FromStr for Test {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(text.len()));
        let Some(operator) = OPERATORS.into_iter().find(|operator| rest.starts_with(operator)) else {
            return Err(ErrorKind::Request.because(
                "a test is a field, one of = != < <= > >= and a value, as in 'clues<=24' (a shell needs the quotes)",
            ));
        };
        let field: Field = name.trim_end().parse()?;
        field.require("test", Field::is_comparable)?;
        Ok(Self { field, operator, operand: rest[operator.len()..].trim().into() })
    }
}

impl fmt::Display for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.field, self.operator, self.operand)
    }
}

/// A [`Test`] that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    keys: Keys,
    rule: Rule,
    pub is_negated: bool,
}

#[derive(Clone, Debug)]
enum Rule {
    Between(Bound<Key>, Bound<Key>),
    /// The list has the technique at this place in the ordering.
    Has(usize),
}

impl Check {
    pub(crate) fn field(&self) -> &Field {
        &self.keys.field
    }

    pub(crate) fn passes(&self, value: Value) -> bool {
        let holds = match (&self.rule, value) {
            (Rule::Has(place), Value::Techniques(list)) => Some(list.places.contains(*place)),
            (Rule::Has(_), _) => None,
            (Rule::Between(low, high), _) => self.keys.of(value).map(|key| {
                // Text is neither more nor less than a number.
                let is_alike = self.ends().all(|end| end.is_text() == key.is_text());
                is_alike && (low.as_ref(), high.as_ref()).contains(&key)
            }),
        };
        holds.is_some_and(|holds| holds != self.is_negated)
    }

    /// Whether the test has a clear answer for a kept value. Text is neither more nor less than a number, and a value
    /// that `has_two_readings` must fare alike if its comma parts thousands.
    pub(crate) fn decides(&self, text: &str, has_two_readings: bool) -> bool {
        let is_equality = matches!(&self.rule, Rule::Between(Included(low), Included(high)) if low == high);
        let is_alike =
            Key::of_text(text).is_none_or(|key| self.ends().all(|end| end.is_text() == key.is_text()));
        let fares_alike =
            || self.passes(Value::Text(text)) == self.passes(Value::Text(&text.replace(',', "")));
        let is_as_written = is_equality && self.passes(Value::Text(text)) != self.is_negated;
        (is_equality || is_alike) && (!has_two_readings || is_as_written || fares_alike())
    }

    /// The place of the technique that a list must have, or lack.
    pub(crate) fn technique(&self) -> Option<usize> {
        if let Rule::Has(place) = self.rule { Some(place) } else { None }
    }

    /// How far a field with this limit has to be counted to decide the test: to where all further values fare alike. A decimal is
    /// counted in tenths.
    pub(crate) fn enough(&self, limit: u32) -> u32 {
        let key = |count: u32| match self.field().kind() {
            FieldType::Decimal => Key::real(f64::from(count) / 10.0),
            _ => Some(Key::whole(count)),
        };
        let mut low = 1;
        let mut high = limit;
        while low < high {
            let middle = low + (high - low) / 2;
            let is_past = match (&self.rule, key(middle)) {
                (Rule::Between(_, Included(end)) | Rule::Between(Excluded(end), Unbounded), Some(key)) => {
                    key > *end
                }
                (_, key) => self.ends().all(|end| Some(end) <= key.as_ref()),
            };
            (low, high) = if is_past { (low, middle) } else { (middle + 1, high) };
        }
        low
    }

    fn ends(&self) -> impl Iterator<Item = &Key> {
        let ends = if let Rule::Between(low, high) = &self.rule { [low, high] } else { [&Unbounded; 2] };
        ends.into_iter()
            .filter_map(|end| if let Included(key) | Excluded(key) = end { Some(key) } else { None })
    }

    /// Refuses a test about values above the limit, which the field never has.
    fn within(self, limit: Option<u32>) -> Result<Self, Error> {
        let Some(limit) = limit else { return Ok(self) };
        let is_just_above =
            matches!(&self.rule, Rule::Between(Excluded(low), _) if *low == Key::whole(limit));
        if !is_just_above && self.ends().all(|end| *end <= Key::whole(limit)) {
            return Ok(self);
        }
        let cause = format!("{} stops at {limit}, which stands for that many or more; raise ", self.field());
        Err(ErrorKind::Request.because(Message::from(cause).option(self.field().limit_option())))
    }
}
