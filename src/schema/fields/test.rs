//! Tests on the value of a field, such as `clues<=24`.

use std::cmp::Ordering::{self as Order, Equal, Greater, Less};
use std::fmt;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::str::FromStr;

use super::check::{Check, Range, Rule};
use super::definition::Terms;
use super::field::Field;
use super::key::{Key, Keys};
use super::value::FieldType;
use crate::error::{Error, ErrorKind, Message, one_named};
use crate::solver::{Puzzle, Technique, TechniqueSet};

/// A test on one field of a record, which null always fails.
///
/// Its text is `FIELD=VALUE`, with `!=`, `<`, `<=`, `>` or `>=` in place of `=`, or `FIELD=A..B` with both ends
/// included and either left out. `=` and `!=` take several values with commas between them, and another field may
/// stand on the right. A value in double quotes is taken as it is.
///
/// Grades go from easy to hard, and techniques by their place in the ordering. On a list of techniques, `=` asks
/// whether it has one and `!=` whether it lacks it. The value is checked by the job, which knows the ordering.
///
/// ```
/// use ninefold::Test;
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

    /// The test under these terms, which are those of its field.
    pub(crate) fn check(&self, terms: Terms) -> Result<Check, Error> {
        let keys = Keys::new(&self.field, terms);
        let rule = self.field.check(terms).and_then(|()| self.rule(&keys, terms));
        let check = rule.map(|rule| Check { keys, rule, is_negated: self.operator == "!=" });
        check.and_then(|check| check.within(self.field.default_limit().map(|_| terms.limit))).map_err(
            |error| {
                ErrorKind::Request
                    .because(Message::from(format!("in the test {self}: ")).and(error.message().clone()))
            },
        )
    }

    /// How the field must compare with the operand, before any negation.
    fn orders(&self) -> &'static [Order] {
        match self.operator {
            "<" => &[Less],
            "<=" => &[Less, Equal],
            ">" => &[Greater],
            ">=" => &[Greater, Equal],
            _ => &[Equal],
        }
    }

    fn rule(&self, keys: &Keys, terms: Terms) -> Result<Rule, Error> {
        // A level may be called anything, so its name comes first.
        let is_a_name = keys.place_of(&self.operand).is_some();
        if let Some(other) = self.operand.parse::<Field>().ok().filter(|_| !is_a_name) {
            return self.against(other, terms);
        }
        self.require_order(&self.field)?;
        if self.field.kind() == FieldType::Techniques {
            let names = Vec::from_iter(terms.settings.ordering.techniques().iter().map(Technique::name));
            let mut places = TechniqueSet::default();
            for value in self.values() {
                places.insert(place_among("technique of the ordering", value, &names)?);
            }
            return Ok(Rule::Has(places));
        }
        let values = if is_a_name || self.orders() != [Equal] { vec![&*self.operand] } else { self.values() };
        if self.field.kind() == FieldType::Decimal
            && values.len() > 1
            && !self.operand.replace("..", "").contains('.')
        {
            let cause = "a comma may be a decimal one or part two values; write decimals with a point, as in 7.2 or 7.0,8.0";
            return Err(ErrorKind::Request.because(cause));
        }
        let ranges = values.into_iter().map(|value| self.range(value, keys));
        Ok(Rule::Among(ranges.collect::<Result<_, _>>()?, self.operand.clone()))
    }

    fn require_order(&self, field: &Field) -> Result<(), Error> {
        if self.orders() == [Equal] || has_order(field) {
            return Ok(());
        }
        Err(ErrorKind::Request.because(format!("{field} takes only = and !=")))
    }

    fn against(&self, other: Field, terms: Terms) -> Result<Rule, Error> {
        use FieldType::{Decimal, Integer, Name, Position, Sweeps, Techniques, Text};
        other.check(terms)?;
        let common = match (self.field.kind(), other.kind()) {
            (Techniques | Sweeps, _) | (_, Techniques | Sweeps) => None,
            _ if !other.is_comparable() => None,
            (Text, _) => Some(&other),
            (_, Text) | (Integer | Position | Decimal, Integer | Position | Decimal) => Some(&self.field),
            (Name, Name) => {
                let (own, theirs) = (Keys::new(&self.field, terms), Keys::new(&other, terms));
                theirs.choices.iter().any(|name| own.place_of(name).is_some()).then_some(&self.field)
            }
            (own, theirs) => (own == theirs).then_some(&self.field),
        };
        let unlike = || {
            ErrorKind::Request.because(format!("{} cannot be compared with the field {other}", self.field))
        };
        let common = Keys::new(common.ok_or_else(unlike)?, terms);
        self.require_order(&common.field)?;
        Ok(Rule::Against { other, orders: self.orders(), common })
    }

    /// The operand, cut at its commas. In text other than numbers, a comma before a space is part of the value.
    fn values(&self) -> Vec<&str> {
        let mut values = Vec::new();
        let mut start = 0;
        let mut is_quoted = false;
        let is_words = self.field.kind() == FieldType::Text
            && self.operand.split(", ").any(|part| Key::number(part.trim()).is_none());
        for (at, symbol) in self.operand.char_indices() {
            let is_prose = || is_words && self.operand[at..].starts_with(", ");
            is_quoted ^= symbol == '"';
            if symbol == ',' && !is_quoted && !is_prose() {
                values.push(self.operand[start..at].trim());
                start = at + 1;
            }
        }
        values.push(self.operand[start..].trim());
        values
    }

    fn range(&self, value: &str, keys: &Keys) -> Result<Range, Error> {
        let quoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let key = |text: &str| self.key(text.trim(), keys);
        // Two dots are also part of a grid, a path or the name of a level.
        let is_end = |end: &str| {
            self.field.kind() != FieldType::Text || end.is_empty() || Key::number(end.trim()).is_some()
        };
        let may_be_range = has_order(&self.field) && quoted.is_none() && keys.place_of(value).is_none();
        let ends = value.split_once("..").filter(|&(low, high)| may_be_range && is_end(low) && is_end(high));
        let value = quoted.unwrap_or(value);
        let range = match (self.operator, ends) {
            ("<", _) => (Unbounded, Excluded(key(value)?)),
            ("<=", _) => (Unbounded, Included(key(value)?)),
            (">", _) => (Excluded(key(value)?), Unbounded),
            (">=", _) => (Included(key(value)?), Unbounded),
            (_, Some((low, high))) if value != ".." => {
                let end = |text: &str| if text.is_empty() { Ok(Unbounded) } else { key(text).map(Included) };
                (end(low)?, end(high)?)
            }
            _ => (Included(key(value)?), Included(key(value)?)),
        };
        if matches!(&range, (Included(low), Included(high)) if low > high) {
            return Err(ErrorKind::Request.because("a range goes from the lesser value to the greater"));
        }
        Ok(range)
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
                let place = keys.place_of(text).map_or_else(|| place_among("value", text, &names), Ok)?;
                Ok(Key::whole(place as u64))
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

fn has_order(field: &Field) -> bool {
    !matches!(field.kind(), FieldType::Boolean | FieldType::Grid | FieldType::Techniques)
}

/// A technique is found under any of its spellings, and a chain also without its limit.
fn place_among(what: &str, name: &str, names: &[&str]) -> Result<usize, Error> {
    let technique = name.parse::<Technique>().ok();
    let place_by = |fits: fn(&Technique, &Technique) -> bool| {
        let technique = technique.as_ref()?;
        names.iter().position(|known| known.parse().is_ok_and(|known| fits(technique, &known)))
    };
    let place = place_by(Technique::eq).or_else(|| place_by(Technique::stands_for));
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
