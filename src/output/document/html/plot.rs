//! A plot as SVG. Places across are in percent, so it fills any width and its text keeps its size.

use maud::{Markup, html};

use super::marks::{colour, percent};
use crate::output::document::plot::{Curve, Plot};
use crate::output::document::series::dashes;
use crate::output::html::page::joined;
use crate::text::shortened;

const TOP: f64 = 20.0;
const BOTTOM: f64 = 200.0;
/// As many as fit a phone.
const MOST_LABELS: usize = 12;
const LONGEST_LABEL: usize = 14;

pub(super) fn draw(plot: &Plot) -> Markup {
    let labels = Vec::from_iter(plot.places.iter().map(|name| shortened(name, LONGEST_LABEL)));
    let longest = labels.iter().map(|it| it.chars().count()).max().unwrap_or(0);
    let are_slanted = longest * labels.len().min(MOST_LABELS) > 32;
    let height = BOTTOM + 22.0 + if are_slanted { 6.0 * longest as f64 } else { 0.0 };
    let style = |place: usize| format!("{};--dashes:{}", colour(place), dashes(place));
    html! {
        figure.plot {
            figcaption.muted { (plot.caption) @if plot.axis.is_logarithmic { " The scale is logarithmic." } }
            svg height=(height) role="img" aria-label=(plot.caption) {
                @for tick in plot.axis.ticks() {
                    line x2="100%" y1=(y(plot, tick)) y2=(y(plot, tick)) {}
                    text x="-6" y=(y(plot, tick) + 4.0) text-anchor="end" { (plot.axis.label(tick)) }
                }
                @for (place, label) in labels.iter().enumerate().rev().step_by(labels.len().div_ceil(MOST_LABELS).max(1)) {
                    svg x=(x(plot, place as f64)) y=(BOTTOM + 16.0) { text.place.slanted[are_slanted] { (label) } }
                }
                @for (place, it) in plot.curves.iter().enumerate() { g style=(style(place)) { (curve(plot, it)) } }
            }
            @if plot.curves.len() > 1 {
                @for (place, it) in plot.curves.iter().enumerate() {
                    span.key style=(style(place)) {
                        svg width="30" height="8" { line.join x2="30" y1="4" y2="4" {} }
                        " " (it.name)
                    }
                }
            }
        }
    }
}

fn curve(plot: &Plot, curve: &Curve) -> Markup {
    let mut markup = Vec::new();
    let mut previous = None;
    for point in &curve.points {
        let across = x(plot, point.place as f64);
        if point.starts_anew {
            previous = None;
            let before = x(plot, point.place as f64 - 0.5);
            markup.push(html! { line.parting x1=(before) x2=(before) y2=(BOTTOM) {} });
        }
        if point.is_flagged {
            markup.push(
                html! { svg x=(across) { path.flag d="M0 3l6 6-6 6-6-6z" { title { (point.tooltip) } } } },
            );
        }
        let Some(it) = point.value else { continue };
        let down = y(plot, it.value);
        markup.push(html! {
            @if let Some((x1, y1)) = &previous { line.join x1=(x1) y1=(y1) x2=(across) y2=(down) {} }
            @if it.low < it.high { line.interval x1=(across) x2=(across) y1=(y(plot, it.low)) y2=(y(plot, it.high)) {} }
            circle cx=(across) cy=(down) r="3" { title { (point.tooltip) } }
        });
        previous = Some((across, down));
    }
    joined(markup)
}

/// The middle of a place's column.
fn x(plot: &Plot, place: f64) -> String {
    percent((place + 0.5) / plot.places.len() as f64)
}

fn y(plot: &Plot, value: f64) -> f64 {
    (BOTTOM - (BOTTOM - TOP) * plot.axis.place(value)).round()
}
