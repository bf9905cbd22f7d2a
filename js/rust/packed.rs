//! Records as numbers, from which `src/packed.ts` builds objects. Parsing them from JSON would take a fifth of all the
//! time, mostly to make and collect a string for each name of a technique.
//!
//! A batch is a JSON array of *constants*, the first of which is the array of the fields' names, and then for each
//! field in turn a code for each record:
//!
//! | Code | Value |
//! | --- | --- |
//! | 0 or more | That number |
//! | `-n` | The constant `n` |
//! | `i32::MIN` | An array. Its length follows, and then the code of each item. |

use std::ops::ControlFlow;

use js_sys::{Function, Int32Array};
use ninefold::jobs::{Flow, Progress, Records, Sink};
use ninefold::{Error, ErrorKind, Field, Value};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// Calls a function with the number of records in each batch, its constants and its codes.
pub struct Packer<'a>(pub &'a Function);

#[derive(Default)]
pub struct Packed {
    records: u32,
    /// The JSON without its brackets.
    constants: Vec<u8>,
    last_code: i32,
    codes: Vec<i32>,
}

impl Packed {
    /// Adds a constant, and gives its code.
    fn constant(&mut self, value: &impl Serialize) -> i32 {
        self.constants.push(b',');
        serde_json::to_writer(&mut self.constants, value).expect("records have only text as keys");
        self.last_code -= 1;
        self.last_code
    }

    /// A field has few names, and each stays at one address, so a search for that is quicker than hashing.
    fn name<'a>(&mut self, known: &mut Vec<(&'a str, i32)>, name: &'a str) -> i32 {
        known.iter().find(|(it, _)| std::ptr::eq(*it, name)).map(|&(_, code)| code).unwrap_or_else(|| {
            let code = self.constant(&name);
            known.push((name, code));
            code
        })
    }

    fn add_column<'a>(&mut self, values: impl Iterator<Item = Value<'a>>) {
        let null = self.constant(&());
        let mut names = Vec::new();
        for value in values {
            let code = match value {
                Value::Null => null,
                Value::Integer(number @ ..0x8000_0000) => number as i32,
                Value::Name(name) => self.name(&mut names, name),
                Value::Grid(grid) => {
                    // serde would search the text for characters to escape.
                    self.constants.extend(b",\"");
                    grid.write_to(&mut self.constants);
                    self.constants.push(b'"');
                    self.last_code -= 1;
                    self.last_code
                }
                Value::Techniques(list) => {
                    self.codes.extend([i32::MIN, list.iter().count() as i32]);
                    for technique in list.iter() {
                        let code = self.name(&mut names, technique.name());
                        self.codes.push(code);
                    }
                    continue;
                }
                other => self.constant(&other),
            };
            self.codes.push(code);
        }
    }
}

impl Sink for Packer<'_> {
    type Format = Vec<Field>;
    type Encoded = Packed;

    fn begin(&mut self, fields: &[Field]) -> Result<Option<Vec<Field>>, Error> {
        Ok(Some(
            fields
                .iter()
                .filter(|field| !["file", "line", "index"].contains(&field.name()))
                .cloned()
                .collect(),
        ))
    }

    fn encode(fields: &Vec<Field>, records: &Records, packed: &mut Packed) {
        let names = Vec::from_iter(fields.iter().map(Field::name));
        let constants = serde_json::to_vec(&names).expect("they are text");
        *packed = Packed { records: records.len() as u32, constants, ..Packed::default() };
        fields.iter().for_each(|field| packed.add_column(records.column(field).values()));
    }

    fn accept(&mut self, packed: &Packed, _: Progress) -> Flow {
        let constants = str::from_utf8(&packed.constants).expect("JSON is UTF-8");
        let codes = Int32Array::from(&packed.codes[..]);
        let taken = self.0.call3(&JsValue::NULL, &packed.records.into(), &constants.into(), &codes);
        taken
            .map(|_| ControlFlow::Continue(()))
            .map_err(|_| Error::new(ErrorKind::System, "the records do not fit in memory"))
    }
}
