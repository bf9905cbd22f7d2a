//! Each kind of report as a [`Document`].

pub(crate) mod comparison;
pub(crate) mod conclusion;
pub(crate) mod field_charts;
pub(crate) mod score;
pub(crate) mod search;
pub(crate) mod summary;

use super::document::Document;
use super::html;
use crate::schema::{Comparison, Report};

impl From<&Report> for Document {
    fn from(report: &Report) -> Self {
        let text = summary::summary(report);
        Self { markdown: format!("```\n{text}```\n"), text, html: html::report_page(report) }
    }
}

impl From<&Comparison> for Document {
    fn from(comparison: &Comparison) -> Self {
        let text = comparison::comparison_summary(comparison);
        Self { markdown: format!("```\n{text}```\n"), text, html: html::comparison_page(comparison) }
    }
}
