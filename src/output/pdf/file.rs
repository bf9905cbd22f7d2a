//! The objects of a PDF file. It holds no date and no random identifier, so the same pages give the same bytes.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::grid;
use super::layout::Layout;
use super::text::{Font, PdfText};

const CATALOG: Ref = Ref::new(1);
const INFO: Ref = Ref::new(2);
const PAGE_TREE: Ref = Ref::new(3);
const GRID: Ref = Ref::new(4);
const FONTS: [(Font, Ref); 2] = [(Font::Regular, Ref::new(5)), (Font::Bold, Ref::new(6))];
const FIRST_FREE: Ref = Ref::new(7);

pub(super) fn assemble(layout: &Layout, title: &PdfText, pages: impl Iterator<Item = Content>) -> Vec<u8> {
    let (mut pdf, mut free, mut kids) = (Pdf::new(), FIRST_FREE, Vec::new());
    pdf.catalog(CATALOG).pages(PAGE_TREE);
    let (mut info, title) = (pdf.document_info(INFO), title.to_unicode());
    if !title.is_empty() {
        info.title(TextStr(&title));
    }
    info.producer(TextStr("ninefold"));
    info.finish();
    for (font, id) in FONTS {
        pdf.type1_font(id).base_font(font.name()).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.form_xobject(GRID, &grid::lines().finish()).bbox(grid::BOUNDS).resources();
    for content in pages {
        let (page, stream) = (free.bump(), free.bump());
        pdf.page(page).parent(PAGE_TREE).contents(stream);
        pdf.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
        kids.push(page);
    }
    // Pages inherit their size and resources.
    let mut tree = pdf.pages(PAGE_TREE);
    tree.count(kids.len() as i32).kids(kids).media_box(Rect::new(0.0, 0.0, layout.width, layout.height));
    let mut resources = tree.resources();
    resources.fonts().pairs(FONTS.map(|(font, id)| (font.name(), id)));
    resources.x_objects().pair(grid::LINES, GRID);
    resources.finish();
    tree.finish();
    pdf.finish()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
