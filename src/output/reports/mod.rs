//! What each kind of report says, stated once as a [`Document`]. Nothing here knows of formats.

mod ablation;
pub(crate) mod calibration;
mod classify;
mod compare;
mod conclusion;
mod differences;
mod estimates;
mod group_rows;
mod groups;
mod hardest;
mod measures;
mod moves;
mod pair;
mod ranges;
mod ratings;
mod run;
mod score;
mod search;
mod together;

use super::document::Document;
use crate::schema::{Comparison, Report};

impl From<&Report> for Document {
    fn from(report: &Report) -> Self {
        match &report.score {
            Some(totals) => score::document(report, totals),
            None => classify::document(report),
        }
    }
}

impl From<&Comparison> for Document {
    fn from(comparison: &Comparison) -> Self {
        compare::document(comparison)
    }
}
