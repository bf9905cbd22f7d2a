//! The frame that all pages share: one file, with no script and nothing to fetch.

use crate::output::text::printable;

const STYLE: &str = "\
:root{color-scheme:light dark;--bg:#fff;--fg:#1b1f27;--muted:#596273;--line:#d5d9e0;\
--accent:#2563c9;--good:#17794a;--bad:#c4302b;--warn:#a86200}
@media (prefers-color-scheme:dark){:root{--bg:#14171c;--fg:#e6e9ee;--muted:#a0a9b8;--line:#39404c;\
--accent:#6ea8ff;--good:#56c98d;--bad:#ff8178;--warn:#f0b44c}}
*{box-sizing:border-box}
body{margin:0 auto;padding:1.5rem;max-width:68rem;background:var(--bg);color:var(--fg);\
font:15px/1.45 system-ui,sans-serif;overflow-wrap:break-word}
h1{font-size:1.6rem;margin:0 0 .4rem}
h2{font-size:1.15rem;margin:1.8rem 0 .3rem}
h3{font-size:1rem;margin:1rem 0 .3rem}
p{margin:.3rem 0}
code{font:.85em ui-monospace,monospace;overflow-wrap:anywhere}
.muted{color:var(--muted)}
";

/// A whole page. `title` is plain text, for the browser's tab; `body` is HTML and brings its own heading.
pub(crate) fn page(title: &str, extra_css: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{STYLE}{extra_css}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n",
        escape(title)
    )
}

/// Text that stays text in an element or a quoted attribute. Control characters are spelled out.
pub(crate) fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(printable(text), |text, (character, entity)| text.replace(character, entity))
}
