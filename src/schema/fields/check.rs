//! A test that is ready to run.

use std::cmp::Ordering as Order;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use super::definition::BySlot;
use super::field::Field;
use super::key::{Key, Keys};
use super::value::{FieldType, Value};
use crate::error::{Error, ErrorKind, Message};
use crate::solver::TechniqueSet;

/// A [`Test`](super::Test) under one ordering and scale.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub(super) keys: Keys,
    pub(super) rule: Rule,
    pub is_negated: bool,
}

/// The least and the greatest key. A single value is both.
pub(super) type Range = (Bound<Key>, Bound<Key>);

#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// The value is in one of the ranges, or it is the text that spells them all, commas included.
    Among(Vec<Range>, String),
    /// The list has a technique at one of these places in the ordering.
    Has(TechniqueSet),
    /// The value compares with that of the other field in one of these ways. `common` reads both.
    Against { other: Field, orders: &'static [Order], common: Keys },
}

impl Check {
    /// The field on the left.
    pub(crate) fn field(&self) -> &Field {
        &self.keys.field
    }

    /// The field on the right, if there is one.
    pub(crate) fn other(&self) -> Option<&Field> {
        if let Rule::Against { other, .. } = &self.rule { Some(other) } else { None }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        [self.field()].into_iter().chain(self.other())
    }

    /// Whether each slot passes, given the values of its fields.
    pub(crate) fn on<'a, 'b: 'a>(
        &'a self,
        values: impl Fn(&Field) -> Option<BySlot<'b>>,
    ) -> Option<Box<dyn Fn(usize) -> bool + 'a>> {
        let own = values(self.field())?;
        let other = self.other().map_or(Some(None), |other| values(other).map(Some))?;
        Some(Box::new(move |slot| {
            self.passes_beside(own(slot), other.as_ref().map_or(Value::Null, |other| other(slot)))
        }))
    }

    /// For a test without a second field.
    #[cfg(feature = "jobs")]
    pub(crate) fn passes(&self, value: Value) -> bool {
        self.passes_beside(value, Value::Null)
    }

    fn passes_beside(&self, value: Value, other: Value) -> bool {
        let holds = match (&self.rule, value) {
            (Rule::Has(places), Value::Techniques(list)) => Some(list.places.0 & places.0 != 0),
            (Rule::Has(_), _) => None,
            (Rule::Among(ranges, written), Value::Text(text))
                if ranges.len() > 1 && text.trim() == written =>
            {
                Some(true)
            }
            (Rule::Among(ranges, _), _) => self.keys.of(value).map(|key| {
                // Text is neither more nor less than a number.
                ranges.iter().any(|range| {
                    ends(range).all(|end| end.is_text() == key.is_text()) && range.contains(&key)
                })
            }),
            // A kept value may well be spelled like a field, as `b` is.
            (Rule::Against { other, orders: [Order::Equal], .. }, Value::Text(text))
                if text.trim() == other.name() =>
            {
                Some(true)
            }
            (Rule::Against { orders, common, .. }, _) => {
                let keys = common.of_any(value).zip(common.of_any(other));
                keys.map(|(own, other)| own.is_text() == other.is_text() && orders.contains(&own.cmp(&other)))
            }
        };
        holds.is_some_and(|holds| holds != self.is_negated)
    }

    /// How far a value that fails is from passing, in tenths. It is 0 where there is no telling.
    #[cfg(feature = "jobs")]
    pub(crate) fn distance(&self, value: Value, other: Value) -> u32 {
        let targets = match &self.rule {
            Rule::Against { common, .. } => Vec::from_iter(common.of_any(other)),
            _ => self.ranges().iter().flat_map(ends).cloned().collect(),
        };
        let Some(own) = self.keys.of(value) else { return u32::MAX };
        let gaps = targets.iter().filter_map(|target| Some((target.as_number()? - own.as_number()?).abs()));
        gaps.map(|gap| (10.0 * gap).round() as u32).min().unwrap_or(0)
    }

    /// Whether some value passes both this and the `earlier` checks on its field. It can tell only for numbers.
    #[cfg(feature = "jobs")]
    pub(crate) fn agrees_with(&self, earlier: &[Self]) -> bool {
        let is_alike = |it: &&Self| it.field() == self.field() && it.other().is_none();
        let all = earlier.iter().filter(is_alike).chain([self]);
        let steps = match self.field().kind() {
            FieldType::Integer => 1.0,
            FieldType::Decimal => 10.0,
            _ => return true,
        };
        let value = |count: f64| {
            if steps > 1.0 { Value::Decimal(count / steps) } else { Value::Integer(count as u64) }
        };
        // Between two ends all values fare alike, so those at and beside the ends stand for all.
        let ends = all.clone().flat_map(Self::ranges).flat_map(ends).filter_map(Key::as_number);
        let mut counts = ends.flat_map(|end| [-1.0, 0.0, 1.0].map(|step| (end * steps).round() + step));
        counts.any(|count| all.clone().all(|check| check.passes(value(count))))
    }

    /// No number below this passes.
    #[cfg(feature = "jobs")]
    pub(crate) fn floor(&self) -> f64 {
        let low = |(low, _): &Range| match low {
            Included(key) => key.as_number(),
            Excluded(key) => key
                .as_number()
                .map(|it| it + if self.field().kind() == FieldType::Decimal { 0.1 } else { 1.0 }),
            Unbounded => None,
        };
        let lows = self.ranges().iter().map(|range| low(range).filter(|_| !self.is_negated).unwrap_or(0.0));
        lows.reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether the test has a clear answer for a kept value. Text is neither more nor less than a number, and a value
    /// that `has_two_readings` must fare alike if its comma parts thousands.
    #[cfg(feature = "jobs")]
    pub(crate) fn decides(&self, text: &str, has_two_readings: bool) -> bool {
        if let Rule::Against { orders, common, .. } = &self.rule {
            let takes_numbers = !matches!(common.field.kind(), FieldType::Text | FieldType::Grid);
            let is_alike =
                !takes_numbers || common.of_any(Value::Text(text)).is_none_or(|key| !key.is_text());
            return !has_two_readings && (is_alike || *orders == [Order::Equal]);
        }
        let is_equality = self.ranges().iter().all(|(low, high)| matches!(low, Included(_)) && low == high);
        let is_alike = Key::of_text(text)
            .is_none_or(|key| self.ranges().iter().flat_map(ends).all(|end| end.is_text() == key.is_text()));
        let fares_alike =
            || self.passes(Value::Text(text)) == self.passes(Value::Text(&text.replace(',', "")));
        let is_as_written = is_equality && self.passes(Value::Text(text)) != self.is_negated;
        (is_equality || is_alike) && (!has_two_readings || is_as_written || fares_alike())
    }

    /// The place of the one technique that a list must have, or lack.
    #[cfg(feature = "jobs")]
    pub(crate) fn technique(&self) -> Option<usize> {
        let Rule::Has(places) = self.rule else { return None };
        places.last().filter(|_| places.0.is_power_of_two())
    }

    /// How far a field with this limit has to be counted to decide all these checks: to where all further values fare
    /// alike. A test such as `b<=3` needs no exact value above 3. A decimal is counted in tenths.
    pub(crate) fn enough<'a>(checks: impl Iterator<Item = &'a Self>, field: &Field, limit: u32) -> u32 {
        let of_field =
            checks.filter(|check| field.definition().stops_early && check.fields().any(|it| it == field));
        let enough = |check: &Self| check.ranges().iter().map(|range| enough_for(range, field, limit)).max();
        of_field.map(|check| enough(check).unwrap_or(limit)).max().unwrap_or(limit)
    }

    fn ranges(&self) -> &[Range] {
        if let Rule::Among(ranges, _) = &self.rule { ranges } else { &[] }
    }

    /// Refuses a test about values above the limit, which the field never has.
    pub(super) fn within(self, limit: Option<u32>) -> Result<Self, Error> {
        let Some(limit) = limit else { return Ok(self) };
        let highest = Key::whole(limit);
        if self.ranges().iter().flat_map(ends).all(|end| *end <= highest)
            && !self.ranges().iter().any(|(low, _)| *low == Excluded(highest.clone()))
        {
            return Ok(self);
        }
        let cause = format!("{} stops at {limit}, which stands for that many or more; raise ", self.field());
        Err(ErrorKind::Request.because(Message::from(cause).option(self.field().limit_option())))
    }
}

fn ends((low, high): &Range) -> impl Iterator<Item = &Key> {
    [low, high]
        .into_iter()
        .filter_map(|end| if let Included(key) | Excluded(key) = end { Some(key) } else { None })
}

fn enough_for(range: &Range, field: &Field, limit: u32) -> u32 {
    let key = |count: u32| match field.kind() {
        FieldType::Decimal => Key::real(f64::from(count) / 10.0),
        _ => Some(Key::whole(count)),
    };
    let mut low = 1;
    let mut high = limit;
    while low < high {
        let middle = low + (high - low) / 2;
        let is_past = match (range, key(middle)) {
            ((_, Included(end)) | (Excluded(end), Unbounded), Some(key)) => key > *end,
            (_, key) => ends(range).all(|end| Some(end) <= key.as_ref()),
        };
        (low, high) = if is_past { (low, middle) } else { (middle + 1, high) };
    }
    low
}
