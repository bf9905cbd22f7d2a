//! What a comparison runs.

use indexmap::IndexMap;

use crate::classifier::Classifier;
use crate::schema::Field;
use crate::solver::{Ordering, Settings, TechniqueSet};

/// An ordering to compare, with the options that its report is to have.
pub(super) struct Compared {
    pub name: String,
    pub settings: Settings,
    /// By place in the ordering. Empty without a scale that has weights.
    pub weights: Vec<u32>,
}

/// A request that has been checked.
pub(super) struct Plan {
    /// At least one.
    pub compared: Vec<Compared>,
    /// For an ablation: the groups of techniques that the first ordering is also run without, each with its name.
    pub omissions: Option<Vec<(String, TechniqueSet)>>,
    /// The name of the scale, if there is one. Moves are then counted.
    pub scale: Option<String>,
    /// A number that the orderings are to track, and the classifier that works it out unless it is a kept column.
    pub rating: Option<(Field, Classifier)>,
}

/// Each technique of an ordering, or each family with its members.
pub(super) fn omissions(ordering: &Ordering, by_family: bool) -> Vec<(String, TechniqueSet)> {
    let mut groups = IndexMap::<&str, TechniqueSet>::new();
    for (place, technique) in ordering.techniques().iter().enumerate() {
        groups
            .entry(if by_family { technique.family() } else { technique.name() })
            .or_default()
            .insert(place);
    }
    groups.into_iter().map(|(name, places)| (name.into(), places)).collect()
}

impl Plan {
    /// The places of every two compared orderings.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.compared.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
    }

    pub(super) fn omissions(&self) -> &[(String, TechniqueSet)] {
        self.omissions.as_deref().unwrap_or_default()
    }

    /// The settings of each engine: first for the compared orderings, then for the omissions, and last for the
    /// [baseline](Self::baseline) if that needs an engine of its own.
    pub(super) fn engines(&self) -> Vec<Settings> {
        let mut engines: Vec<_> =
            self.compared.iter().map(|it| Settings { counts: true, ..it.settings.clone() }).collect();
        let plain = Settings { essential: false, ..engines[0].clone() };
        let without = |(_, places): &(_, TechniqueSet)| Settings {
            ordering: plain.ordering.only(TechniqueSet(!places.0)),
            ..plain.clone()
        };
        engines.extend(self.omissions().iter().map(without));
        if self.baseline() > 0 {
            engines.push(plain);
        }
        engines
    }

    /// The place of the engine that omissions are timed against. That is the first, unless the first also spends time
    /// on finding essential techniques.
    pub(super) fn baseline(&self) -> usize {
        let needs_its_own = self.omissions.is_some() && self.compared[0].settings.essential;
        if needs_its_own { self.compared.len() + self.omissions().len() } else { 0 }
    }
}
