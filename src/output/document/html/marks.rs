//! The marks beside a table's rows. They are placed in percent, so they keep their proportions at any width.

use maud::{Markup, html};

use crate::output::document::axis::Axis;
use crate::output::document::series;
use crate::output::document::table::Mark;

/// The style that gives the series at `place` its colour.
pub(super) fn colour(place: usize) -> String {
    format!("--accent:{}", series::colour(place))
}

/// A place on an axis, as CSS and SVG take it.
pub(super) fn percent(place: f64) -> String {
    format!("{:.1}%", 100.0 * place)
}

pub(super) fn ticks(axis: &Axis) -> Markup {
    html! {
        div.ticks {
            @for tick in axis.ticks() {
                span style={ "--at:" (percent(axis.place(tick))) } { (axis.label(tick)) }
                (span(axis, "tick", tick, tick))
            }
        }
    }
}

pub(super) fn draw(marks: &[Mark], axis: &Axis) -> Markup {
    html! {
        @for (place, it) in marks.iter().enumerate() {
            div.track style=[(marks.len() > 1).then(|| colour(place))] {
                @if let Some([from, to]) = axis.band { (span(axis, "band", from, to)) }
                (mark(it, axis))
            }
        }
    }
}

fn mark(mark: &Mark, axis: &Axis) -> Markup {
    let bar = |value: f64| html! { @if value > axis.low { (span(axis, "bar", axis.low, value)) } };
    html! {
        @match mark {
            Mark::Bar(value) => (bar(*value)),
            Mark::EstimatedBar(it) => { (bar(it.value)) (span(axis, "whisker", it.low, it.high)) }
            Mark::Quartiles([least, lower, median, upper, greatest]) => {
                (span(axis, "whisker", *least, *greatest))
                (span(axis, "box", *lower, *upper))
                (span(axis, "middle", *median, *median))
            }
            Mark::Samples(values, middle) => {
                (dots(values, axis))
                @if let Some(it) = middle {
                    (span(axis, "whisker", it.low, it.high))
                    (span(axis, "middle", it.value, it.value))
                }
            }
        }
    }
}

fn span(axis: &Axis, class: &str, from: f64, to: f64) -> Markup {
    let left = axis.place(from);
    let width = (axis.place(to) - left).max(0.0);
    html! { i class=(class) style={ "left:" (percent(left)) ";width:" (percent(width)) } {} }
}

/// A value beyond the axis is a ring at its end.
fn dots(values: &[f64], axis: &Axis) -> Markup {
    html! {
        @for (value, height) in Mark::scattered(values) {
            i.dot.beyond[!axis.holds(value)] title=(axis.label(value))
                style={ "left:" (percent(axis.place(value))) ";top:" (percent(height)) } {}
        }
    }
}
