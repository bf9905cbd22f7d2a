//! Keeps `docs/report.schema.json` true. The check is stricter than the schema: it also refuses fields that the
//! schema does not describe, which readers must tolerate but we must not write.

use serde_json::{Value, json};

use crate::support::{PUZZLES, Scratch, mixed_list};

fn conforms(value: &Value, schema: &Value, root: &Value) -> bool {
    let fields = || value.as_object().into_iter().flatten();
    fn each(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().into_iter().flatten()
    }
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "$defs" | "title" | "description" => true,
        "$ref" => conforms(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
        "type" => *rule == type_of(value) || (*rule == "number" && value.is_number()),
        "const" => value == rule,
        "minimum" => value.as_f64() >= rule.as_f64(),
        "anyOf" => each(rule).any(|choice| conforms(value, choice, root)),
        "items" => each(value).all(|item| conforms(item, rule, root)),
        "required" => each(rule).all(|name| value.get(name.as_str().unwrap()).is_some()),
        "properties" => {
            fields().all(|(name, it)| rule.get(name).is_some_and(|rule| conforms(it, rule, root)))
        }
        "additionalProperties" => fields().all(|(_, field)| conforms(field, rule, root)),
        _ => panic!("this check does not know the keyword {keyword}"),
    })
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[test]
fn reports_follow_their_schema() {
    let schema: Value = serde_json::from_str(include_str!("../../docs/report.schema.json")).unwrap();
    let scratch = Scratch::with(&[
        ("a.txt", &mixed_list()),
        ("a.csv", &format!("puzzle,rating\n{},2.5\n", PUZZLES[0])),
    ]);
    for arguments in [
        "-",
        "a.txt",
        "a.txt --shard 2/3",
        "a.csv --keep rating",
        "a.txt --counts --essential --assume-unique --order singles,xy-chain:9",
    ] {
        scratch.run(&format!("classify {arguments} --report r.json"));
        let report = scratch.json("r.json");
        assert!(conforms(&report, &schema, &schema), "{report:#}");
        for (pointer, wrong) in
            [("/records", json!(-1)), ("/status", json!({})), ("/used/naked-single", json!("1"))]
        {
            let mut damaged = report.clone();
            *damaged.pointer_mut(pointer).unwrap() = wrong;
            assert!(!conforms(&damaged, &schema, &schema), "{pointer}");
        }
    }
}
