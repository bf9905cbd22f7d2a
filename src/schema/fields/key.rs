//! How the values of a field compare, for tests and for sorting.

use std::cmp::Ordering as Order;

use super::{Field, FieldType, Origin, Value};
use crate::error::{Error, ErrorKind};
use crate::solver::Ordering;

/// A value as it compares. Numbers come before text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Number(Number),
    Text(Box<str>),
}

/// A finite number. Long whole ones, such as ids, stay exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    nearest: f64,
    rest: i128,
}

impl Key {
    pub(crate) fn whole(number: impl Into<i128>) -> Self {
        let number = number.into();
        Self::Number(Number { nearest: number as f64, rest: number - number as f64 as i128 })
    }

    /// A number with a decimal point or comma.
    pub(super) fn number(text: &str) -> Option<Self> {
        text.parse::<i128>()
            .ok()
            .map(Self::whole)
            .or_else(|| Self::real(text.replace(',', ".").parse().ok()?))
    }

    pub(super) fn real(number: f64) -> Option<Self> {
        // Adding zero makes −0 and 0 the same.
        number.is_finite().then_some(Self::Number(Number { nearest: number + 0.0, rest: 0 }))
    }

    /// Text that may hold a number. Blank text is null.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::number(text).or_else(|| (!text.is_empty()).then(|| Self::Text(text.into())))
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Order {
        self.nearest.total_cmp(&other.nearest).then(self.rest.cmp(&other.rest))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Order> {
        Some(self.cmp(other))
    }
}

/// Makes keys of one field's values.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    pub field: Field,
    /// A name's key is its place here.
    pub(super) choices: Vec<String>,
}

impl Keys {
    /// Refuses a field whose values have no order.
    pub(crate) fn in_order_to(action: &str, field: &Field, ordering: &Ordering) -> Result<Self, Error> {
        field.require(action, |field| field.is_comparable() && field.kind() != FieldType::Techniques)?;
        Ok(Self::new(field, ordering))
    }

    pub(super) fn new(field: &Field, ordering: &Ordering) -> Self {
        let choices = (field.definition().choices)(ordering).into_iter().map(String::from).collect();
        Self { field: field.clone(), choices }
    }

    /// `None` for null.
    pub(crate) fn of(&self, value: Value) -> Option<Key> {
        match value {
            Value::Boolean(is_so) => Some(Key::whole(is_so)),
            Value::Integer(number) => Some(Key::whole(number)),
            Value::Decimal(number) => Key::real(number),
            Value::Name(name) => {
                self.choices.iter().position(|it| it == name).map(|it| Key::whole(it as u64))
            }
            Value::Text(text) => Key::of_text(text),
            Value::Grid(grid) => Some(Key::Text(grid.to_string().into())),
            Value::Null | Value::Techniques(_) | Value::Sweeps(_) => None,
        }
    }
}

impl Field {
    /// Whether a puzzle has it only as part of a list.
    pub(crate) fn comes_from_list(&self) -> bool {
        matches!(self.origin(), Origin::File | Origin::Line | Origin::Index | Origin::Kept | Origin::Error)
    }

    pub(crate) fn is_comparable(&self) -> bool {
        self.kind() != FieldType::Sweeps && !matches!(self.origin(), Origin::Error)
    }

    /// Refuses a field that does not suit, and names those that do.
    pub(crate) fn require(&self, action: &str, suits: impl Fn(&Self) -> bool) -> Result<(), Error> {
        if suits(self) {
            return Ok(());
        }
        let all = Self::all().chain([Self::kept("NAME")]);
        let choices = Vec::from_iter(all.filter(suits).map(|field| field.to_string())).join(", ");
        Err(ErrorKind::Request.because(format!("cannot {action} {self}; the choices are {choices}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_text_go_by_value_and_before_other_text() {
        let ascending = [
            "-2",
            "-0",
            "1,5",
            " 9 ",
            "10",
            "1e3",
            "9007199254740992",
            "9007199254740993",
            "NaN",
            "inf",
            "n/a",
        ];
        let keys = ascending.map(|text| Key::of_text(text).unwrap());
        assert!(keys.is_sorted_by(|a, b| a < b), "{keys:?}");
        assert_eq!((Key::of_text("-0.0"), Key::of_text("007")), (Key::of_text("0"), Key::of_text("7.0")));
        assert_eq!(Key::of_text(" "), None);
    }
}
