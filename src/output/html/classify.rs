//! The page of a `classify` report.

use super::page::{escape, page};
use crate::output::summary;
use crate::schema::Report;

pub(crate) fn report_page(report: &Report) -> String {
    let lines: Vec<_> = summary(report).lines().map(escape).collect();
    page("Techniques needed", "", &format!("<h1>Techniques needed</h1>\n<pre>{}</pre>", lines.join("\n")))
}
