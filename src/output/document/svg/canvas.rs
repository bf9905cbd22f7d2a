//! The shapes that charts are made of. A canvas grows downwards.

use maud::{Markup, html};

use crate::output::html::page::joined;
use crate::text::{printable, wrapped};

pub(super) const FONT_SIZE: f64 = 12.0;
pub(super) const LINE: f64 = 18.0;
pub(super) const MARGIN: f64 = 12.0;
pub(super) const GAP: f64 = 12.0;
pub(super) const GRID: &str = "#ddd";
pub(super) const BLACK: &str = "#000";
const LONGEST_LABEL: usize = 48;

#[derive(Default)]
pub(super) struct Canvas {
    pub width: f64,
    /// Where the next part starts.
    pub height: f64,
    shapes: Vec<Markup>,
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Without the characters that XML cannot hold.
pub(super) fn plain(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Users' text, cut to a length that a chart has room for.
pub(super) fn label(text: &str) -> String {
    crate::text::shortened(&plain(text), LONGEST_LABEL)
}

/// A guess that errs on the wide side, since the reader's font is not known.
pub(super) fn width_of(text: &str) -> f64 {
    let of = |character: char| match character {
        ' ' | '.' | ',' | '(' | ')' | '-' | 'i' | 'l' | 't' | 'f' | 'r' => 0.38,
        'm' | 'w' | '%' | 'A'..='Z' => 0.85,
        '\u{2e80}'.. => 1.0,
        _ => 0.62,
    };
    FONT_SIZE * text.chars().map(of).sum::<f64>()
}

fn rounded(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

impl Canvas {
    pub(super) fn markup(&self) -> Markup {
        joined(self.shapes.iter().cloned())
    }

    pub(super) fn heading(&mut self, text: &str) {
        for line in wrapped(&plain(text), 70) {
            self.shapes
                .push(html! { text y=(rounded(self.height + FONT_SIZE)) font-weight="bold" { (line) } });
            self.width = self.width.max(1.15 * width_of(&line));
            self.height += LINE;
        }
        self.height += 4.0;
    }

    pub(super) fn small_print(&mut self, text: &str) {
        const SIZE: f64 = 10.0;
        for line in wrapped(&plain(text), (self.width / 5.4) as usize).iter().filter(|line| !line.is_empty())
        {
            self.height += SIZE + 3.0;
            self.shapes.push(html! { text y=(rounded(self.height)) font-size=(SIZE) fill="#444" { (line) } });
            self.width = self.width.max(width_of(line) * SIZE / FONT_SIZE);
        }
    }

    /// `y` is the middle of the line.
    pub(super) fn text(&mut self, [x, y]: [f64; 2], anchor: Anchor, text: &str) {
        let (name, beyond) = match anchor {
            Anchor::Start => (None, 1.0),
            Anchor::Middle => (Some("middle"), 0.5),
            Anchor::End => (Some("end"), 0.0),
        };
        self.shapes.push(
            html! { text x=(rounded(x)) y=(rounded(y + 0.35 * FONT_SIZE)) text-anchor=[name] { (text) } },
        );
        self.width = self.width.max(x + beyond * width_of(text));
    }

    /// Reads upwards.
    pub(super) fn upright_text(&mut self, [x, y]: [f64; 2], anchor: Anchor, text: &str) {
        let place = format!("translate({:.1} {y:.1}) rotate(-90)", x + 0.35 * FONT_SIZE);
        self.shapes.push(html! { text transform=(place) text-anchor=[(anchor == Anchor::End).then_some("end")] { (text) } });
    }

    pub(super) fn rectangle(
        &mut self,
        [left, top]: [f64; 2],
        [width, height]: [f64; 2],
        colour: &str,
        opacity: f64,
    ) {
        let opacity = (opacity < 1.0).then(|| format!("{opacity:.2}"));
        self.shapes.push(html! {
            rect x=(rounded(left)) y=(rounded(top)) width=(rounded(width.max(0.0))) height=(rounded(height.max(0.0))) fill=(colour) fill-opacity=[opacity] {}
        });
        self.width = self.width.max(left + width);
    }

    pub(super) fn line(&mut self, from: [f64; 2], to: [f64; 2], colour: &str) {
        self.stroke(from, to, colour, 1.0, "none");
    }

    pub(super) fn stroke(&mut self, from: [f64; 2], to: [f64; 2], colour: &str, width: f64, dashes: &str) {
        let [x1, y1, x2, y2] = [from[0], from[1], to[0], to[1]].map(rounded);
        let dashes = (dashes != "none").then_some(dashes);
        self.shapes.push(html! { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {} });
        self.width = self.width.max(x1).max(x2);
    }

    pub(super) fn dot(&mut self, [x, y]: [f64; 2], radius: f64, colour: &str) {
        self.shapes.push(html! { circle cx=(rounded(x)) cy=(rounded(y)) r=(radius) fill=(colour) {} });
    }

    /// Lines of names, each after a sign that `draw` makes of its place and its left middle.
    pub(super) fn legend<'a>(
        &mut self,
        names: impl Iterator<Item = &'a String>,
        draw: impl Fn(&mut Self, usize, [f64; 2]),
    ) {
        const SIGN: f64 = 28.0;
        let room = self.width;
        let mut x = 0.0;
        for (place, name) in names.map(|name| label(name)).enumerate() {
            if x > 0.0 && x + SIGN + width_of(&name) > room {
                x = 0.0;
                self.height += LINE;
            }
            let y = self.height + LINE / 2.0;
            draw(self, place, [x, y]);
            self.text([x + SIGN, y], Anchor::Start, &name);
            x += SIGN + width_of(&name) + GAP;
        }
        self.height += LINE;
    }
}

pub(super) fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
    texts.into_iter().map(|text| width_of(text.as_ref())).fold(0.0, f64::max)
}
