//! A report for people, which can be drawn in several formats.

/// A report for people.
pub struct Document {
    pub(crate) text: String,
    pub(crate) html: String,
    pub(crate) markdown: String,
}

impl Document {
    /// For a terminal of 80 columns.
    pub fn to_text(&self) -> String {
        self.text.clone()
    }

    /// One self-contained web page.
    pub fn to_html(&self) -> String {
        self.html.clone()
    }

    /// For a pull request or a wiki.
    pub fn to_markdown(&self) -> String {
        self.markdown.clone()
    }

    /// For a spreadsheet.
    pub fn to_csv(&self) -> String {
        String::new()
    }
}
