//! A book's own text, from Markdown.

use std::mem::take;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::worked::worked;
use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind};
use crate::input::{Input, read_small_file};
use crate::language::Language;
use crate::output::pdf::{Block, Fonts, Paragraph, PdfText, Piece, Style};

const LARGEST_FILE: u64 = 1 << 20;

pub(super) enum Part {
    Text(Piece),
    /// A `puzzles` block: the level that it names, or none for all that no other names, and where it stands.
    Puzzles {
        level: Option<String>,
        place: String,
    },
}

/// What the figures and the words need.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub classifier: &'a Classifier,
    pub language: &'a Language,
    pub fonts: &'a Fonts<'a>,
}

pub(super) fn read(path: &Path, means: Means) -> Result<Vec<Part>, Error> {
    let source = read_small_file(&Input::File(path.into()), LARGEST_FILE, "the text of a book")?;
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends = Vec::from_iter(memchr::memchr_iter(b'\n', source.as_bytes()));
    let place =
        |offset| format!("{}, line {}", path.display(), 1 + line_ends.partition_point(|&end| end < offset));
    let refuse = |offset, fault: &str| ErrorKind::Input.because(format!("{}: {fault}", place(offset)));
    if let Some(offset) = source.find(char::REPLACEMENT_CHARACTER) {
        return Err(refuse(offset, "it is not UTF-8; save the file in that encoding"));
    }
    // What cannot be printed is parsed too, so that it is refused and not printed as its markup.
    let unprintable = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let options = unprintable | Options::ENABLE_HEADING_ATTRIBUTES;
    let start = front_matter_length(&source);
    let mut reader = Reader::default();
    for (event, span) in Parser::new_ext(&source[start..], options).into_offset_iter() {
        let offset = start + span.start;
        let text = source[offset..start + span.end].trim_end();
        // Markdown lets these run to the end of the file, which would swallow the rest of the book.
        let is_open = match &event {
            Event::Start(Tag::HtmlBlock) => text.trim_start().starts_with("<!--") && !text.contains("-->"),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                text.lines().skip(1).any(|line| line.starts_with("# "))
                    || !["```", "~~~"].iter().any(|it| text.ends_with(it))
            }
            _ => false,
        };
        if is_open {
            return Err(refuse(offset, "this block is not closed"));
        }
        reader.take(event, || place(offset), means).map_err(|fault| refuse(offset, &fault))?;
    }
    reader.end_piece();
    if reader.parts.is_empty() {
        return Err(ErrorKind::Input.because(format!("{} has no text to print", path.display())));
    }
    Ok(reader.parts)
}

/// That of a block of YAML at the start. Further on, the same lines would be text between two page breaks.
fn front_matter_length(source: &str) -> usize {
    match Parser::new_ext(source, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), span)) => span.end,
        _ => 0,
    }
}

#[derive(Default)]
struct Reader {
    parts: Vec<Part>,
    title: Option<PdfText>,
    blocks: Vec<Block>,
    text: Paragraph,
    /// How many spans of each kind are open.
    bold: usize,
    italic: usize,
    /// For each open list or quotation, the number of its next item if it has numbers.
    nesting: Vec<Option<u64>>,
    marker: Option<Paragraph>,
    /// The kind and the text of an open code block.
    code: Option<(String, String)>,
    /// Where an open link leads.
    link: String,
    is_in_a_comment: bool,
}

impl Reader {
    fn take(&mut self, event: Event, place: impl Fn() -> String, means: Means) -> Result<(), String> {
        let fonts = means.fonts;
        match event {
            Event::Text(text) | Event::Code(text) => match &mut self.code {
                Some((_, code)) => *code += &text,
                None => self.write(&text, fonts)?,
            },
            Event::SoftBreak => self.write(" ", fonts)?,
            Event::HardBreak => self.text.break_line(),
            Event::Rule => {
                self.end_paragraph();
                self.blocks.push(Block::PageBreak);
            }
            Event::Html(html) | Event::InlineHtml(html)
                if self.is_in_a_comment || html.trim_start().starts_with("<!--") =>
            {
                let after = html.split_once("-->").map(|(_, after)| after);
                self.is_in_a_comment = after.is_none();
                if after.is_some_and(|it| !it.trim().is_empty()) {
                    return Err("a comment that starts a line must also end it".into());
                }
            }
            Event::Start(tag) => self.start(tag, fonts)?,
            Event::End(TagEnd::CodeBlock) => self.end_code(place, means)?,
            Event::End(tag) => self.end(tag, fonts)?,
            Event::FootnoteReference(_) => return Err(unprintable("a footnote")),
            _ => return Err(unprintable("HTML") + "; write \\< for a plain <"),
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag, fonts: &Fonts) -> Result<(), String> {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { dest_url, .. } => self.link = dest_url.into_string(),
            Tag::Image { .. } => return Err(unprintable("an image")),
            Tag::Table(_) => return Err(unprintable("a table")),
            Tag::FootnoteDefinition(_) => return Err(unprintable("a footnote")),
            Tag::CodeBlock(CodeBlockKind::Indented) => {
                return Err(unprintable("code, which a line indented by four spaces is,"));
            }
            Tag::Strikethrough => return Err(unprintable("text that is struck out")),
            block => {
                self.end_paragraph();
                match block {
                    Tag::Heading { level, .. } => {
                        self.bold += 1;
                        if level == HeadingLevel::H1 {
                            self.end_piece();
                        }
                    }
                    Tag::List(first) => self.nesting.push(first),
                    Tag::BlockQuote(_) => self.nesting.push(None),
                    Tag::Item => {
                        let number = self.nesting.last_mut().and_then(|next| next.replace((*next)? + 1));
                        let marker = number.map_or("•".into(), |number| format!("{number}."));
                        self.marker = Some(
                            Paragraph::new(&marker, Style::Regular, fonts).map_err(|it| it.to_string())?,
                        );
                    }
                    Tag::CodeBlock(CodeBlockKind::Fenced(kind)) => {
                        self.code = Some((kind.into_string(), String::new()))
                    }

                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd, fonts: &Fonts) -> Result<(), String> {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            // Paper has no links, so the address follows the words.
            TagEnd::Link if !self.link.starts_with('#') && !self.text.as_str().ends_with(&self.link) => {
                self.write(&format!(" ({})", self.link), fonts)?
            }
            TagEnd::Link => {}
            TagEnd::Heading(level) => {
                self.bold -= 1;
                if level == HeadingLevel::H1 {
                    self.title = Some(PdfText::new(self.text.as_str(), fonts).map_err(|it| it.to_string())?);
                }
                self.blocks.push(Block::Heading(level as usize - 1, take(&mut self.text)));
            }
            TagEnd::List(_) | TagEnd::BlockQuote(_) => {
                self.end_paragraph();
                self.nesting.pop();
            }
            _ => self.end_paragraph(),
        }
        Ok(())
    }

    fn end_code(&mut self, place: impl Fn() -> String, means: Means) -> Result<(), String> {
        let (info, code) = self.code.take().unwrap_or_default();
        // The request may start on the line of the fence.
        let (kind, more) = info.split_once(char::is_whitespace).unwrap_or((&info, ""));
        let request = format!("{more} {code}");
        match kind {
            "figure" => {
                let drill = worked(&request, means.classifier, means.language)?;
                let lesson = drill.step.lesson(means.language);
                let figure = Block::figure(
                    [&lesson.name, &lesson.sentence],
                    lesson.figure,
                    &drill.puzzle,
                    means.fonts,
                );
                self.blocks.push(figure.map_err(|it| it.to_string())?);
            }
            "puzzles" => {
                self.end_piece();
                let levels = Vec::from_iter(
                    request.lines().map(str::trim).filter(|it| !it.is_empty()).map(String::from),
                );
                let rest = levels.is_empty().then_some(None);
                let levels = levels.into_iter().map(Some).chain(rest);
                self.parts.extend(levels.map(|level| Part::Puzzles { level, place: place() }));
            }
            other => return Err(format!("a fenced block is a figure or puzzles, not {other:?}")),
        }
        Ok(())
    }

    fn write(&mut self, text: &str, fonts: &Fonts) -> Result<(), String> {
        let style = match (self.bold, self.italic) {
            (0, 0) => Style::Regular,
            (0, _) => Style::Italic,
            _ => Style::Bold,
        };
        self.text.push(text, style, fonts).map_err(|cause| cause.to_string())
    }

    fn end_paragraph(&mut self) {
        if !self.text.as_str().is_empty() {
            self.blocks.push(Block::Text {
                text: take(&mut self.text),
                depth: self.nesting.len(),
                marker: self.marker.take(),
            });
        }
    }

    fn end_piece(&mut self) {
        if !self.blocks.is_empty() {
            self.parts
                .push(Part::Text(Piece::Text { title: self.title.take(), blocks: take(&mut self.blocks) }));
        }
    }
}

fn unprintable(what: &str) -> String {
    format!("{what} cannot be printed")
}
