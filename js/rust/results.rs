//! Results on their way out.

use std::ops::ControlFlow;

use js_sys::Function;
use ninefold::Error;
use ninefold::jobs::Flow;
use wasm_bindgen::JsValue;

use crate::errors::{Result, Thrown};

pub fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("results have only text as keys")
}

/// Runs a job that hands over text, which goes to `callback`. If that throws, the job ends, and so does the call.
pub fn calling<T>(
    callback: &Function,
    job: impl FnOnce(&mut dyn FnMut(&[u8]) -> Flow) -> std::result::Result<T, Error>,
) -> Result<T> {
    let mut thrown = None;
    let end = job(&mut |text| {
        let text = str::from_utf8(text).expect("jobs write UTF-8");
        if !text.is_empty() {
            thrown = callback.call1(&JsValue::NULL, &text.into()).err();
        }
        Ok(if thrown.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    thrown.map_or(end.map_err(Thrown::from), |value| Err(Thrown::Callback(value)))
}
