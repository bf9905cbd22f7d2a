//! The objects of a PDF file. It holds no date and no random identifier, so the same pages give the same bytes.

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::fonts::Fonts;
use super::grid::Rules;
use super::layout::Paper;
use super::text::PdfText;

const CATALOG: Ref = Ref::new(1);
const INFO: Ref = Ref::new(2);
const PAGE_TREE: Ref = Ref::new(3);
const FIRST_FREE: Ref = Ref::new(4);

/// `pages` are deflated. `None` if a font is damaged.
pub(super) fn assemble(
    paper: Paper,
    title: &PdfText,
    fonts: &Fonts,
    grids: &[Rules],
    pages: &[Vec<u8>],
) -> Option<Vec<u8>> {
    let mut pdf = Pdf::new();
    let mut free = FIRST_FREE;
    let mut kids = Vec::new();
    pdf.catalog(CATALOG).pages(PAGE_TREE);
    let mut info = pdf.document_info(INFO);
    let title = title.as_str();
    if !title.is_empty() {
        info.title(TextStr(title));
    }
    info.producer(TextStr("ninefold"));
    info.finish();
    let grids = Vec::from_iter(grids.iter().map(|rules| {
        let id = free.bump();
        pdf.form_xobject(id, &rules.content().finish()).bbox(rules.bounds()).resources();
        (rules.name(), id)
    }));
    for content in pages {
        let page = free.bump();
        let stream = free.bump();
        pdf.page(page).parent(PAGE_TREE).contents(stream);
        pdf.stream(stream, content).filter(Filter::FlateDecode);
        kids.push(page);
    }
    let fonts = fonts.embed(&mut pdf, &mut free)?;
    // Pages inherit their size and resources.
    let mut tree = pdf.pages(PAGE_TREE);
    tree.count(kids.len() as i32).kids(kids).media_box(Rect::new(0.0, 0.0, paper.width, paper.height));
    let mut resources = tree.resources();
    resources.fonts().pairs(fonts);
    resources.x_objects().pairs(grids.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    resources.finish();
    tree.finish();
    Some(pdf.finish())
}
