//! A list in any format, to its records and its report.

use js_sys::Function;
use ninefold::input::List;
use ninefold::jobs::Classify;
use ninefold::output::{Document, JsonLines};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::errors::Result;
use crate::options::Options;
use crate::results::{calling, json};

/// Returns the report as JSON, and as a page if that is asked for.
#[wasm_bindgen]
pub fn classify_file(contents: &[u8], options: &str, consume: &Function) -> Result<Vec<String>> {
    let mut options = Options::new(options)?;
    let mut list = List::from_bytes(&options.text("name").unwrap_or("<file>".into()), contents);
    list = options.text("column").into_iter().fold(list, List::column);
    list = options.names::<String>("keep")?.into_iter().fold(list, List::keep);
    list = options.parsed("input_format")?.into_iter().fold(list, List::format);
    list = options.parsed("encoding")?.into_iter().fold(list, List::encoding);
    list = list.offset(options.whole("offset", 0, 245)?.unwrap_or(0) as u8);
    let mut job = Classify::new(options.recording_classifier()?);
    job.no_sets = options.flag("no_sets")?;
    let wants_page = options.flag("html")?;
    let pipeline = options.into_pipeline()?;
    let report = calling(consume, |consume| job.run(&pipeline, list, &mut JsonLines::new(consume)))?;
    Ok([json(&report)].into_iter().chain(wants_page.then(|| Document::from(&report).to_html())).collect())
}
