//! Curves with their intervals.

use super::canvas::{Anchor, BLACK, Canvas, GAP, GRID, LINE, label, widest};
use crate::output::document::plot::Plot;
use crate::output::document::series::{colour, dashes};

const SIZE: [f64; 2] = [500.0, 240.0];
const MOST_LABELS: usize = 25;

pub(super) fn draw(canvas: &mut Canvas, Plot { caption, across, places, axis, curves }: &Plot) {
    let left = GAP + widest(axis.ticks().into_iter().map(|tick| axis.label(tick)));
    let top = canvas.height + LINE / 2.0;
    let bottom = top + SIZE[1];
    let pitch = SIZE[0] / places.len() as f64;
    let x = |place: usize| left + pitch * (place as f64 + 0.5);
    let y = |value: f64| bottom - SIZE[1] * axis.place(value);
    for tick in axis.ticks() {
        canvas.line([left, y(tick)], [left + SIZE[0], y(tick)], GRID);
        canvas.text([left - 6.0, y(tick)], Anchor::End, &axis.label(tick));
    }
    canvas.line([left, top], [left, bottom], BLACK);
    canvas.line([left, bottom], [left + SIZE[0], bottom], BLACK);

    let step = places.len().div_ceil(MOST_LABELS).max(1);
    let labels = Vec::from_iter(places.iter().map(|name| label(name)).enumerate().step_by(step));
    let widest = widest(labels.iter().map(|(_, text)| text));
    let are_upright = widest + 4.0 > pitch * step as f64;
    for (place, text) in &labels {
        if are_upright {
            canvas.upright_text([x(*place), bottom + 6.0], Anchor::End, text);
        } else {
            canvas.text([x(*place), bottom + 0.7 * LINE], Anchor::Middle, text);
        }
    }
    canvas.height = bottom + 8.0 + if are_upright { widest } else { LINE };
    canvas.text([left + SIZE[0] / 2.0, canvas.height + LINE / 3.0], Anchor::Middle, &label(across));
    canvas.height += LINE;

    for (series, curve) in curves.iter().enumerate() {
        let mut previous = None;
        for point in &curve.points {
            let across = x(point.place);
            if point.starts_anew {
                previous = None;
                canvas.stroke(
                    [across - pitch / 2.0, top],
                    [across - pitch / 2.0, bottom],
                    BLACK,
                    1.0,
                    dashes(1),
                );
            }
            let Some(it) = point.value else { continue };
            let here = [across, y(it.value)];
            canvas.rectangle([across - 2.5, y(it.high)], [5.0, y(it.low) - y(it.high)], colour(series), 0.3);
            if let Some(before) = previous.replace(here) {
                canvas.stroke(before, here, colour(series), 2.0, dashes(series));
            }
            canvas.dot(here, if point.is_flagged { 5.0 } else { 3.0 }, colour(series));
        }
    }
    if curves.len() > 1 {
        canvas.legend(curves.iter().map(|it| &it.name), |canvas, series, [x, y]| {
            canvas.stroke([x, y], [x + 24.0, y], colour(series), 2.0, dashes(series))
        });
    }
    canvas.small_print(caption);
    canvas.small_print(if axis.is_logarithmic { "The scale is logarithmic." } else { "" });
}
