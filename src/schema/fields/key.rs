//! How the values of a field compare, for tests and for sorting.

use std::cmp::Ordering as Order;

use super::{Field, FieldType, Origin, Terms, Value};
use crate::error::{Error, ErrorKind};
use crate::solver::Puzzle;

/// A value as it compares. Numbers come before text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Number(Number),
    Text(Box<str>),
}

/// A finite number. Whole ones stay exact however long they are, since ids and grids are such.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Number {
    nearest: f64,
    /// The digits, where several whole numbers have the same nearest float.
    digits: Option<Box<str>>,
}

/// From here on, floats are further apart than whole numbers.
const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;
/// A word with a point that is longer than this is a grid with one blank, or an id.
const LONGEST_DECIMAL: usize = 60;

/// Whether a comma in a number may be a decimal comma or part its thousands, as in `1,234`.
#[cfg(feature = "jobs")]
pub(crate) fn is_ambiguous(text: &str) -> bool {
    text.matches(',').count() == 1
        && without_groups(text.trim(), ',').is_some_and(|plain| !plain.contains('.'))
}

/// The number without the marks between its thousands, if it has some and all are in their places.
fn without_groups(text: &str, mark: char) -> Option<String> {
    let whole = text
        .trim_start_matches(['-', '+'])
        .split([',', '.'].map(|it| if it == mark { 'e' } else { it }))
        .next()?;
    let (first, rest) = whole.split_once(mark)?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (is_grouped && rest.split(mark).all(|group| group.len() == 3 && is_digits(group)))
        .then(|| text.replace(mark, ""))
}

impl Key {
    pub(crate) fn whole(number: impl Into<i128>) -> Self {
        let number = number.into();
        let digits =
            ((number as f64).abs() >= EXACT_FLOATS).then(|| number.unsigned_abs().to_string().into());
        Self::Number(Number { nearest: number as f64, digits })
    }

    /// A number with a decimal point or comma, and perhaps with marks between its thousands.
    pub(super) fn number(text: &str) -> Option<Self> {
        let plain = |text: &str| {
            let nearest: f64 = text.parse().ok()?;
            let digits = text.trim_start_matches(['-', '+', '0']);
            match digits.bytes().all(|byte| byte.is_ascii_digit()) {
                true if nearest.is_finite() && nearest.abs() >= EXACT_FLOATS => {
                    Some(Self::Number(Number { nearest, digits: Some(digits.into()) }))
                }
                false if text.len() > LONGEST_DECIMAL => None,
                _ => Self::real(nearest),
            }
        };
        let with_point = |text: &str| plain(&text.replace(',', "."));
        let grouped = || {
            [',', '.', ' ', '\'', '\u{a0}', '\u{202f}']
                .into_iter()
                .find_map(|mark| with_point(&without_groups(text, mark)?))
        };
        plain(text).or_else(|| with_point(text)).or_else(grouped)
    }

    pub(super) fn real(number: f64) -> Option<Self> {
        let digits = (number.abs() >= EXACT_FLOATS).then(|| format!("{:.0}", number.abs()).into());
        // Adding zero makes −0 and 0 the same.
        number.is_finite().then_some(Self::Number(Number { nearest: number + 0.0, digits }))
    }

    /// Text that may hold a number. Blank text is null.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::number(text).or_else(|| (!text.is_empty()).then(|| Self::Text(text.into())))
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number.nearest) } else { None }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Order {
        let [ours, theirs] = [self, other].map(|it| it.digits.as_ref().map(|digits| (digits.len(), digits)));
        self.nearest.total_cmp(&other.nearest).then(if self.nearest < 0.0 {
            theirs.cmp(&ours)
        } else {
            ours.cmp(&theirs)
        })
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
    #[cfg(feature = "jobs")]
    pub(crate) fn in_order_to(action: &str, field: &Field, terms: Terms) -> Result<Self, Error> {
        field.require(action, |field| field.is_comparable() && field.kind() != FieldType::Techniques)?;
        field.check(terms)?;
        Ok(Self::new(field, terms))
    }

    pub(super) fn new(field: &Field, terms: Terms) -> Self {
        let choices = (field.definition().choices)(terms).into_iter().map(String::from).collect();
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

    /// The value that has this key, as a record spells it.
    #[cfg(feature = "jobs")]
    pub(crate) fn spelled(&self, key: &Key) -> String {
        match (key, self.field.kind()) {
            (Key::Text(text), _) => text.to_string(),
            (Key::Number(number), FieldType::Name) => self.choices[number.nearest as usize].clone(),
            (Key::Number(number), FieldType::Boolean) => (number.nearest > 0.0).to_string(),
            (Key::Number(number), FieldType::Decimal) => format!("{:.1}", number.nearest),
            (Key::Number(number), _) => number.nearest.to_string(),
        }
    }

    /// [`Self::of`] for a value of any field. Words are read as values of this one, and stay text if they are none.
    pub(super) fn of_any(&self, value: Value) -> Option<Key> {
        let (Value::Name(text) | Value::Text(text)) = value else { return self.of(value) };
        let text = text.trim();
        let read = match self.field.kind() {
            FieldType::Name => self.place_of(text).map(|place| Key::whole(place as u64)),
            FieldType::Boolean => text.to_lowercase().parse::<bool>().ok().map(Key::whole),
            FieldType::Grid => text.parse::<Puzzle>().ok().and_then(|grid| self.of(Value::Grid(&grid))),
            _ => Key::of_text(text),
        };
        read.or_else(|| (!text.is_empty()).then(|| Key::Text(text.into())))
    }

    /// The place of a name among the choices. Its case matters only where two differ in that alone.
    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        let in_any_case = || self.choices.iter().position(|it| it.to_lowercase() == name.to_lowercase());
        self.choices.iter().position(|it| it == name).or_else(in_any_case)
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
        let all = Self::all().chain(Self::patterns());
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
            "1,234.5",
            "1.234,75",
            "2 000",
            "1,000,000",
            "9007199254740992",
            "9007199254740993",
            "123456789012345678901234567890123456789012345",
            "123456789012345678901234567890123456789012346",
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
