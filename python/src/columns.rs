//! Records as Arrow columns, by the types of their fields. `_columns.py` has the Arrow type of each.

use std::ops::ControlFlow;

use ninefold::jobs::{Column, Flow, Progress, Records, Sink};
use ninefold::{Error, Field, FieldType, Technique, Value};

use crate::frame::Frame;
use crate::job::{Caller, Event};

/// Hands each batch that has records to the caller, as a frame.
pub struct Frames<'a> {
    pub caller: &'a Caller,
    pub layout: Layout,
}

#[derive(Clone)]
pub struct Layout {
    pub fields: Vec<Field>,
    /// The length of the ordering.
    pub techniques: usize,
}

impl Sink for Frames<'_> {
    type Format = Layout;
    type Encoded = Vec<u8>;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Layout>, Error> {
        Ok(Some(self.layout.clone()))
    }

    fn encode(layout: &Layout, records: &Records, out: &mut Vec<u8>) {
        out.clear();
        if !records.is_empty() {
            let frame = &mut Frame::new(out, records.len());
            layout.fields.iter().for_each(|field| layout.write(frame, field.kind(), &records.column(field)));
        }
    }

    fn accept(&mut self, frame: &Vec<u8>, _: Progress) -> Flow {
        if frame.is_empty() {
            Ok(ControlFlow::Continue(()))
        } else {
            self.caller.tell(Event::Frame(frame.clone()))
        }
    }
}

/// The contents of a column's values of one variant, and `None` for its nulls. A frame goes over them several times.
macro_rules! contents {
    ($column:expr, $variant:pat => $content:expr) => {
        Vec::from_iter($column.values().map(|value| if let $variant = value { Some($content) } else { None }))
    };
}

impl Layout {
    fn write(&self, frame: &mut Frame, kind: FieldType, column: &Column) {
        match kind {
            FieldType::Boolean => frame.booleans(&contents!(column, Value::Boolean(is_so) => is_so)),
            FieldType::Integer => {
                frame.numbers(&contents!(column, Value::Integer(it) => (it as i32).to_ne_bytes()))
            }
            FieldType::Position => frame.numbers(&contents!(column, Value::Integer(it) => it.to_ne_bytes())),
            FieldType::Decimal => frame.numbers(&contents!(column, Value::Decimal(it) => it.to_ne_bytes())),
            FieldType::Name | FieldType::Text => {
                frame.texts(&contents!(column, Value::Name(text) | Value::Text(text) => text));
            }
            FieldType::Grid => frame.grids(&contents!(column, Value::Grid(grid) => grid)),
            FieldType::Techniques => {
                let (lists, mut names) = (contents!(column, Value::Techniques(list) => list), Vec::new());
                frame.validity(&lists);
                frame.offsets(lists.iter().map(|list| {
                    let before = names.len();
                    names.extend(list.iter().flat_map(|list| list.iter()).map(Technique::name).map(Some));
                    names.len() - before
                }));
                frame.texts(&names);
            }
            FieldType::Sweeps => {
                let all = contents!(column, Value::Sweeps(sweeps) => sweeps.by_place());
                frame.validity(&all);
                for place in 0..self.techniques {
                    // Nulls here, beside those of the struct, would make pandas turn all counts into floats.
                    let counts = all.iter().map(|counts| counts.map_or(0, |counts| i32::from(counts[place])));
                    frame.numbers(&Vec::from_iter(counts.map(|count| Some(count.to_ne_bytes()))));
                }
            }
            _ => unreachable!("_columns.py has no Arrow type for {}", kind.name()),
        }
    }
}
