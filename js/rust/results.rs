//! Results on their way out.

use std::ops::ControlFlow;

use js_sys::Function;
use ninefold::Error;
use ninefold::jobs::Flow;
use wasm_bindgen::JsValue;

use crate::errors::{Result, Thrown};

/// A JavaScript engine gives a much longer string pages of its own, which takes as long as parsing it.
const PIECE_BYTES: usize = 1 << 15;

pub fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("results have only text as keys")
}

/// Runs a job that hands over lines, which go to `callback`. If that throws, the job ends, and so does the call.
pub fn calling<T>(
    callback: &Function,
    job: impl FnOnce(&mut dyn FnMut(&[u8]) -> Flow) -> std::result::Result<T, Error>,
) -> Result<T> {
    let mut thrown = None;
    let end = job(&mut |text| {
        thrown = pieces(text).find_map(|piece| callback.call1(&JsValue::NULL, &piece.into()).err());
        Ok(if thrown.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    thrown.map_or(end.map_err(Thrown::from), |value| Err(Thrown::Callback(value)))
}

/// Cuts after line ends.
fn pieces(mut lines: &[u8]) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let least = PIECE_BYTES.min(lines.len().checked_sub(1)?);
        let piece =
            lines.split_off(..=least + memchr::memchr(b'\n', &lines[least..]).expect("each line ends"))?;
        Some(str::from_utf8(piece).expect("jobs write UTF-8"))
    })
}
