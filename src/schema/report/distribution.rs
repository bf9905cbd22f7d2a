//! The histogram of any field, known to this release or not.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::schema::Value;

/// How many puzzles had each value of a field. Null, and values that none had, are left out. For `offered` and
/// `taken`, it is the sum for each technique.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Distribution(
    #[cfg_attr(test, schemars(with = "BTreeMap<String, u64>"))] pub BTreeMap<Bin, u64>,
);

/// A value, which is stored as its text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub(crate) enum Bin {
    Integer(u64),
    Tenths(u64),
    Boolean(bool),
    Other(String),
}

impl Distribution {
    pub(crate) fn add(&mut self, value: Value) {
        let bin = match value {
            Value::Boolean(is_so) => Bin::Boolean(is_so),
            Value::Integer(number) => Bin::Integer(number),
            Value::Decimal(number) => Bin::Tenths((number * 10.0).round() as u64),
            Value::Name(name) => name.to_owned().into(),
            Value::Sweeps(counts) => {
                for (technique, count) in counts.iter() {
                    *self.0.entry(Bin::Other(technique.name().into())).or_default() += u64::from(count);
                }
                return;
            }
            _ => return,
        };
        *self.0.entry(bin).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (bin, &count) in &other.0 {
            let sum = self.0.entry(bin.clone()).or_default();
            *sum = sum.saturating_add(count);
        }
    }
}

impl fmt::Display for Bin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(out),
            Self::Tenths(tenths) => write!(out, "{}.{}", tenths / 10, tenths % 10),
            Self::Boolean(is_so) => is_so.fmt(out),
            Self::Other(text) => text.fmt(out),
        }
    }
}

impl From<Bin> for String {
    fn from(bin: Bin) -> Self {
        bin.to_string()
    }
}

impl From<String> for Bin {
    /// Takes a reading only if that gives the same text back.
    fn from(text: String) -> Self {
        let readings = [
            text.parse().ok().map(Self::Integer),
            text.replacen('.', "", 1).parse().ok().map(Self::Tenths),
            text.parse().ok().map(Self::Boolean),
        ];
        readings.into_iter().flatten().find(|bin| bin.to_string() == text).unwrap_or(Self::Other(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_every_type_are_stored_in_order_and_read_back() {
        let mut counts = Distribution::default();
        let values = [10.0, 0.5, 7.2, 7.2].map(Value::Decimal);
        values
            .into_iter()
            .chain([Value::Null, Value::Boolean(true), Value::Integer(10)])
            .for_each(|it| counts.add(it));
        counts.merge(&serde_json::from_str(r#"{"7.25": 1, "9": 1, "10.0": 4, "07": 1}"#).unwrap());
        let stored = serde_json::to_string(&counts).unwrap();
        assert_eq!(stored, r#"{"9":1,"10":1,"0.5":1,"7.2":2,"10.0":5,"true":1,"07":1,"7.25":1}"#);
        assert_eq!(serde_json::from_str::<Distribution>(&stored).unwrap(), counts);
    }
}
