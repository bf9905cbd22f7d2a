//! The JSON Schemas in `docs/`, which follow from the stored types and the table of fields.
//!
//! `UPDATE_SCHEMAS=1 cargo test --lib schema` writes them anew.

use std::borrow::Cow;
use std::path::Path;
use std::{env, fs};

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::explanation::StoredExplanation;
use super::fields::{Origin, Terms};
use super::hint::ToldHint;
use super::rated_path::StoredPath;
use super::{Comparison, Field, FieldType, MALFORMED, Record, Report};
use crate::solver::{Grade, Settings, Status};

/// Checks that `docs/NAME.schema.json` is the schema of what `T` writes.
pub(crate) fn check<T: JsonSchema>(name: &str, title: &str) {
    let mut schema =
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    schema.insert(
        "description".into(),
        "Generated. Later releases may add fields to the same format version.".into(),
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/{name}.schema.json"));
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(&path, format!("{:#}\n", schema.as_value())).unwrap();
    }
    let stored: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert!(
        stored == *schema.as_value(),
        "{} is out of date: run this test with UPDATE_SCHEMAS=1",
        path.display()
    );
}

#[test]
fn the_schemas_in_the_docs_are_current() {
    check::<Report>("report", "The report of ninefold classify");
    check::<Comparison>("comparison", "The report of ninefold compare");
    check::<ListedRecord>("record", "One line of ninefold's records in JSON Lines");
    check::<StoredExplanation>("explanation", "The JSON of ninefold explain");
    check::<ToldHint>("hint", "The JSON of ninefold hint");
    check::<StoredPath>("rated-path", "The JSON of ninefold explain --explainer");
}

pub(crate) fn counts_by_status(_: &mut SchemaGenerator) -> Schema {
    counts_by(Status::ALL.map(Status::name).into_iter().chain([MALFORMED]))
}

pub(crate) fn counts_by_grade(_: &mut SchemaGenerator) -> Schema {
    counts_by(Grade::ALL.map(Grade::name).into_iter())
}

fn counts_by<'a>(names: impl Iterator<Item = &'a str>) -> Schema {
    let count = json!({"type": "integer", "minimum": 0});
    json_schema!({"type": "object", "required": Vec::from_iter(names), "additionalProperties": count})
}

/// A record with its place in a list.
struct ListedRecord;

impl JsonSchema for ListedRecord {
    fn schema_name() -> Cow<'static, str> {
        "ListedRecord".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut schema = object_of(Field::all());
        let kept = Field::kept("NAME");
        let properties = &mut schema.ensure_object()["properties"];
        properties["kept"] = json!({"type": "object", "additionalProperties": property(&kept)});
        let of_jobs = Field::of_score().into_iter().chain([Field::of_quota()]);
        of_jobs.for_each(|field| properties[field.name()] = property(&field));
        properties["ordering"] =
            json!({"description": "From ninefold compare: the ordering's name", "type": "string"});
        schema
    }
}

impl JsonSchema for Record {
    fn schema_name() -> Cow<'static, str> {
        "Record".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let is_held = |field: &Field| matches!(field.origin(), Origin::Run(_) | Origin::Analysis(_));
        object_of(Field::all().filter(|field| is_held(field) || field.name() == "clues"))
    }
}

fn object_of(fields: impl Iterator<Item = Field> + Clone) -> Schema {
    let required =
        fields.clone().filter(|field| field.is_standard() && !matches!(field.origin(), Origin::Error));
    json_schema!({
        "type": "object",
        "properties": Map::from_iter(fields.map(|field| (field.to_string(), property(&field)))),
        "patternProperties": {r"^moves\.": property(&Field::patterns()[0])},
        "required": Vec::from_iter(required.map(|field| field.to_string())),
    })
}

fn property(field: &Field) -> Value {
    let (kind, rules) = match field.kind() {
        FieldType::Boolean => ("boolean", json!({})),
        FieldType::Integer => ("integer", json!({"minimum": 0})),
        FieldType::Position => ("integer", json!({"minimum": 1})),
        FieldType::Decimal => ("number", json!({})),
        FieldType::Name if matches!(field.origin(), Origin::Job) => ("string", json!({})),
        FieldType::Name => {
            let terms = Terms { settings: &Settings::default(), limit: 0, scale: None };
            ("string", json!({"examples": (field.definition().choices)(terms)}))
        }
        FieldType::Text => ("string", json!({})),
        FieldType::Grid => ("string", json!({"pattern": "^([.1-9]{81}|[.1-9]{729})$"})),
        FieldType::Techniques => ("array", json!({"items": {"type": "string"}})),
        FieldType::Sweeps => ("object", json!({"additionalProperties": {"type": "integer", "minimum": 1}})),
    };
    let is_always_there = field.definition().when_malformed.is_some()
        || matches!(field.origin(), Origin::File | Origin::Line | Origin::Index | Origin::Error);
    let kind = if is_always_there { json!(kind) } else { json!([kind, "null"]) };
    let mut property = json!({"description": field.description(), "type": kind});
    property.as_object_mut().unwrap().extend(rules.as_object().unwrap().clone());
    property
}
