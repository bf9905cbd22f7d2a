//! Totals for each value of some fields.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::scale::StoredScale;
use crate::schema::fields::Key;
use crate::solver::{Grade, Status};

pub(crate) const MOST_GROUPS: usize = 1000;
/// The group of a null for which no status stands in.
pub(crate) const NULL_GROUP: &str = "null";

/// By each value of a field, as text.
pub(crate) type Groups<T> = IndexMap<String, T>;

/// By field and value. Where a standard field is null, the status stands in. A field with over 1,000 values is null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Grouped{T}"))]
pub(crate) struct Grouped<T>(pub IndexMap<String, Option<Groups<T>>>);

impl<T> Default for Grouped<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

/// The place of a value's group, which is made if it is new. One too many gives the field up.
pub(crate) fn place_of_group<T>(
    field: &mut Option<Groups<T>>,
    value: &str,
    new: impl FnOnce() -> T,
) -> Option<usize> {
    let groups = field.as_mut()?;
    match groups.get_index_of(value) {
        None if groups.len() < MOST_GROUPS => return Some(groups.insert_full(value.into(), new()).0),
        None => *field = None,
        known => return known,
    }
    None
}

/// Sorts grades, techniques and statuses as they come, then numbers by value, then other text.
pub(super) fn rank(value: &str, ordering: &[String]) -> impl Ord + use<> {
    let names = Grade::ALL.map(Grade::name).into_iter().chain(ordering.iter().map(String::as_str));
    let place = names.chain(Status::ALL.map(Status::name)).position(|name| name == value);
    (place.unwrap_or(usize::MAX), value == NULL_GROUP, Key::of_text(value), value.to_owned())
}

impl<T> Grouped<T> {
    /// These fields, without any group yet.
    pub(crate) fn by(fields: impl IntoIterator<Item = impl ToString>) -> Self {
        Self(fields.into_iter().map(|field| (field.to_string(), Some(Groups::new()))).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The fields that have groups.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&String, &Groups<T>)> {
        self.0.iter().filter_map(|(field, groups)| Some((field, groups.as_ref()?)))
    }

    /// The fields with too many values.
    pub(crate) fn given_up(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, groups)| groups.is_none()).map(|(field, _)| field.as_str())
    }

    pub(crate) fn merge(&mut self, other: &Self, new: impl Fn() -> T, add: impl Fn(&mut T, &T)) {
        for (field, theirs) in &other.0 {
            let ours = self.0.entry(field.clone()).or_insert_with(|| Some(Groups::new()));
            ours.take_if(|_| theirs.is_none());
            for (value, more) in theirs.iter().flatten() {
                if let Some((place, groups)) = place_of_group(ours, value, &new).zip(ours.as_mut()) {
                    add(&mut groups[place], more);
                }
            }
        }
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Grouped<U> {
        let groups =
            |groups: &Groups<T>| groups.iter().map(|(value, it)| (value.clone(), convert(it))).collect();
        Grouped(self.0.iter().map(|(field, it)| (field.clone(), it.as_ref().map(groups))).collect())
    }

    /// With all values in their order.
    pub(crate) fn sorted(mut self, ordering: &[String], scale: Option<&StoredScale>) -> Self {
        for (field, groups) in &mut self.0 {
            let Some(groups) = groups else { continue };
            let scale = scale.filter(|_| field == "level");
            groups
                .sort_by_cached_key(|value, _| (scale.map(|scale| scale.rank(value)), rank(value, ordering)));
        }
        self
    }
}
