//! Shapes as SVG.

use maud::{Markup, html};

use super::model::Figure;
use super::shapes::{FRAME, Geometry, Ink, Point, SIGN, Shape, Stroke};
use crate::language::{Language, say};
use crate::solver::Puzzle;

/// How every file of a figure starts.
#[cfg(feature = "jobs")]
pub(crate) const SVG_OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" id="ninefold-figure" "#;
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

impl Figure {
    /// For a page, which has the words beside it.
    #[cfg(feature = "jobs")]
    pub(crate) fn svg_element(&self, puzzle: &Puzzle, language: &Language) -> Markup {
        let [left, top, side] = FRAME;
        html! {
            svg.board role="img" aria-label=(say!(language, "figure")) viewBox=(format!("{left} {top} {side} {side}")) {
                (drawn(&self.shapes(puzzle, language)))
            }
        }
    }

    /// A file of its own, with the legend under the grid. The title and the description are for screen readers.
    pub(crate) fn svg_file(
        &self,
        puzzle: &Puzzle,
        language: &Language,
        [title, description]: [&str; 2],
    ) -> String {
        let [left, top, side] = FRAME;
        let legend = self.legend(language);
        let pitch = SIGN[1] + 2.0;
        let height = side + 6.0 + pitch * legend.len().div_ceil(2) as f32;
        let title = if title.is_empty() { say!(language, "figure") } else { title.into() };
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" id="ninefold-figure" role="img" lang=(language.code())
                viewBox=(format!("{left} {top} {side} {height}")) {
                title { (title) }
                desc { (description) }
                rect x=(left) y=(top) width=(side) height=(height) fill="#fff" {}
                (drawn(&self.shapes(puzzle, language)))
                @for (place, (sign, words)) in legend.iter().enumerate() {
                    @let x = (place % 2) as f32 * side / 2.0 - 10.0;
                    @let y = top + side + 4.0 + (place / 2) as f32 * pitch;
                    // Long words shrink to their half of the width.
                    @let size = rounded((330.0 / words.chars().count() as f32).min(12.0));
                    g transform=(format!("translate({x} {y})")) {
                        (drawn(sign))
                        text x=(SIGN[0] + 4.0) y="14" font-family=(FONTS) font-size=(size) { (words) }
                    }
                }
            }
        };
        picture.into_string() + "\n"
    }
}

/// One sign of a legend, for a page.
#[cfg(feature = "jobs")]
pub(crate) fn sign_svg(sign: &[Shape]) -> Markup {
    html! { svg aria-hidden="true" width=(SIGN[0]) height=(SIGN[1]) { (drawn(sign)) } }
}

fn drawn(shapes: &[Shape]) -> Markup {
    let style = |shape: &Shape| match *shape {
        Shape::Text { size, is_bold, ink, .. } => Some((size, is_bold, ink)),
        Shape::Path { .. } => None,
    };
    html! {
        g font-family=(FONTS) text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" {
            @for run in shapes.chunk_by(|one, other| style(one) == style(other)) {
                @if let Some((size, is_bold, ink)) = style(&run[0]) {
                    g font-size=(size) font-weight=[is_bold.then_some("bold")] fill=(colour(ink)) {
                        @for shape in run { (element(shape)) }
                    }
                } @else {
                    @for shape in run { (element(shape)) }
                }
            }
        }
    }
}

fn element(shape: &Shape) -> Markup {
    match shape {
        Shape::Text { text, at: [x, y], .. } => html! { text x=(rounded(*x)) y=(rounded(*y)) { (text) } },
        Shape::Path { geometry, fill, stroke } => {
            let dashes = |it: Stroke| Vec::from_iter(it.dashes.iter().map(f32::to_string)).join(" ");
            html! {
                path d=(outline(geometry)) fill=(fill.map_or("none".into(), colour))
                    stroke=[stroke.map(|it| colour(it.ink))] stroke-width=[stroke.map(|it| rounded(it.width))]
                    stroke-dasharray=[stroke.map(dashes).filter(|it| !it.is_empty())] {}
            }
        }
    }
}

fn outline(geometry: &Geometry) -> String {
    let point = |&[x, y]: &Point| format!("{} {}", rounded(x), rounded(y));
    match geometry {
        &Geometry::Circle { centre: [x, y], radius } => {
            let half = |across: f32| format!("a{0} {0} 0 1 0 {1} 0", rounded(radius), 2.0 * rounded(across));
            format!("M{}{}{}z", point(&[x - radius, y]), half(radius), half(-radius))
        }
        &Geometry::Rectangle { corner: [x, y], size, rounding: r } => {
            let [w, h] = size.map(|side| rounded(side - 2.0 * r));
            let start = point(&[x + r, y]);
            if r == 0.0 {
                return format!("M{start}h{w}v{h}h-{w}z");
            }
            format!(
                "M{start}h{w}q{r} 0 {r} {r}v{h}q0 {r} -{r} {r}h-{w}q-{r} 0 -{r} -{r}v-{h}q0 -{r} {r} -{r}z"
            )
        }
        Geometry::Lines(lines) => lines
            .iter()
            .map(|line| format!("M{}", Vec::from_iter(line.iter().map(point)).join("L")))
            .collect(),
        Geometry::Curve([start, control, end]) => {
            format!("M{}Q{} {}", point(start), point(control), point(end))
        }
    }
}

fn colour(Ink(rgb): Ink) -> String {
    format!("#{rgb:06x}")
}

fn rounded(length: f32) -> f32 {
    (10.0 * length).round() / 10.0
}
