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

/// How many of some puzzles used each two techniques.
pub(crate) struct Pairs<'a> {
    pub puzzles: u64,
    pub names: Vec<&'a str>,
    /// By places among the names. The diagonal has the count of each alone.
    pub both: Vec<Vec<u64>>,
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

    /// Counts the puzzles whose set `is_counted`.
    pub(crate) fn pairs(&self, is_counted: impl Fn(&[&str]) -> bool) -> Pairs<'_> {
        let names = Vec::from_iter(self.names.iter().map(String::as_str));
        let mut pairs = Pairs { puzzles: 0, both: vec![vec![0; names.len()]; names.len()], names };
        for (set, _) in self.sets.iter().zip(self.iter()).filter(|(_, named)| is_counted(&named.used)) {
            let count = set.solved + set.stuck;
            pairs.puzzles += count;
            for &one in &set.used {
                set.used.iter().for_each(|&other| pairs.both[usize::from(one)][usize::from(other)] += count);
            }
        }
        pairs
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
