//! The values of fields as they are printed.

use super::gather::Printable;
use crate::language::{Language, say};
use crate::schema::{Field, FieldType};

/// What stands under a grid, apart from its number. The last of `fields` is the level.
pub(super) fn under_the_grid(item: &Printable, fields: &[Field], language: &Language) -> Vec<String> {
    let labels = fields[..fields.len() - 1].iter().zip(&item.labels);
    labels.filter_map(|(field, value)| worded(field, value.as_deref(), language)).collect()
}

pub(super) fn level(item: &Printable, fields: &[Field], language: &Language) -> String {
    let last = fields.iter().zip(&item.labels).next_back();
    let level = last.and_then(|(field, value)| worded(field, value.as_deref(), language));
    level.unwrap_or_else(|| say!(language, "other-level"))
}

/// A number needs the name of its field to be understood.
fn worded(field: &Field, value: Option<&str>, language: &Language) -> Option<String> {
    let technique = |name: &str| name.parse().map_or(name.into(), |it| language.technique(&it));
    Some(match (field.name(), field.kind(), value) {
        ("grade", _, None) => say!(language, "ungraded"),
        (.., None) => return None,
        ("grade", _, Some(name)) => language.grade(name.parse().ok()?),
        ("hardest", _, Some(name)) => technique(name),
        (_, FieldType::Techniques, Some(names)) => {
            Vec::from_iter(names.split(", ").map(technique)).join("; ")
        }
        (name @ ("er" | "ep" | "ed"), _, Some(value)) => format!("{} {value}", name.to_uppercase()),
        (_, FieldType::Name | FieldType::Text, Some(value)) => value.into(),
        (name, FieldType::Boolean, Some(value)) => format!("{name} {}", say!(language, value)),
        (name, _, Some(value)) => format!("{name} {value}"),
    })
}
