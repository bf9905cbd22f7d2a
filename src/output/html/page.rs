//! The frame that all pages share: one file, with nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use crate::text::printable;

/// A whole page. `title` is for the browser's tab, and `body` brings its own heading.
pub(crate) fn page(title: &str, style_sheets: &[&'static str], body: Markup) -> String {
    scripted_page((title, "en"), style_sheets, None, body)
}

/// Like [`page`], in any language and with an optional script. The page must still be readable where scripts are off.
pub(super) fn scripted_page(
    (title, language): (&str, &str),
    style_sheets: &[&'static str],
    script: Option<&'static str>,
    body: Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={
                    "default-src 'none'; style-src 'unsafe-inline'" @if script.is_some() { "; script-src 'unsafe-inline'" }
                };
                title { (Printable(title)) }
                style {
                    (PreEscaped(include_str!("page.css")))
                    @for sheet in style_sheets { (PreEscaped(sheet)) }
                }
            }
            body {
                (Printable(body))
                @if let Some(script) = script { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string() + "\n"
}

/// The parts, one after another.
pub(crate) fn joined(parts: impl IntoIterator<Item = Markup>) -> Markup {
    html! { @for part in parts { (part) } }
}

/// Spells out control characters. `maud` writes none of its own, so all of them come from users' text.
struct Printable<T>(T);

impl<T: Render> Render for Printable<T> {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(&printable(&self.0.render().into_string()));
    }
}
