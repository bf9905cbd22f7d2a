//! The sets of techniques that puzzles used. There may be hundreds of thousands, so each name is held once.

use std::fmt;

use indexmap::IndexSet;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The puzzles that used exactly these techniques.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SetCount<Name = String> {
    pub used: Vec<Name>,
    pub solved: u64,
    pub stuck: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sets {
    names: IndexSet<String>,
    /// With places among the names.
    sets: Vec<SetCount<u8>>,
}

impl Sets {
    /// `None` if there are more names than any ordering has.
    pub(crate) fn push(&mut self, SetCount { used, solved, stuck }: SetCount<impl AsRef<str>>) -> Option<()> {
        let mut place = |name: &str| {
            self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0)
        };
        let used = used.iter().map(|name| u8::try_from(place(name.as_ref())).ok()).collect::<Option<_>>()?;
        self.sets.push(SetCount { used, solved, stuck });
        Some(())
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = SetCount<&str>> {
        self.sets.iter().map(|&SetCount { ref used, solved, stuck }| SetCount {
            used: used.iter().map(|&place| self.names[usize::from(place)].as_str()).collect(),
            solved,
            stuck,
        })
    }
}

impl Serialize for Sets {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Sets {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Sets {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of sets")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut sets: A) -> Result<Self, A::Error> {
        while let Some(set) = sets.next_element::<SetCount>()? {
            self.push(set)
                .ok_or_else(|| A::Error::custom("`sets` names more techniques than an ordering can have"))?;
        }
        Ok(self)
    }
}
