//! XML as nodes. An element with only text is a scalar. Any other is an object of its attributes, elements and text.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::errors::Error;
use quick_xml::events::{BytesStart, Event};

use super::node::{Fault, Kind, MAX_DEPTH, Next, Node, as_cells};

/// The next element from `start` on, or the end of the one around it. If `text` is not all there is, an element that it
/// cuts off is opened as a list.
pub(super) fn next(text: &str, start: usize, is_all: bool) -> Result<Next<'static>, Fault> {
    let mut reader = Reader::from_str(&text[start..]);
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().allow_dangling_amp = true;
    // The elements that have begun, from the outermost. The text of each is still escaped.
    let mut open = Vec::<Node>::new();
    loop {
        let from = start + reader.buffer_position() as usize;
        let event = reader.read_event();
        let to = start + reader.buffer_position() as usize;
        let closed = match event {
            Ok(Event::Start(_)) if open.len() == MAX_DEPTH => return Err(Fault::too_deep(from)),
            Ok(Event::Start(tag)) => {
                open.push(element(&tag, from..to));
                continue;
            }
            Ok(Event::Empty(tag)) => element(&tag, from..to),
            Ok(Event::End(_)) => match open.pop() {
                Some(node) => Node { span: node.span.start..to, ..node },
                None => return Ok(Next::Closing(to)),
            },
            // Text beside the elements of a long list.
            Ok(Event::Text(_))
                if open.is_empty() && text[from..to].len() > 40 && !text[from..to].trim().is_empty() =>
            {
                return Ok(Next::Node(scalar("", &text[from..to], from..to)));
            }
            Ok(event @ (Event::Text(_) | Event::GeneralRef(_) | Event::CData(_))) => {
                if let Some(node) = open.last_mut() {
                    let piece = if let Event::CData(data) = &event {
                        &data.replace('&', "&amp;")
                    } else {
                        &text[from..to]
                    };
                    node.text.to_mut().push_str(piece);
                }
                continue;
            }
            Ok(Event::Eof) if open.is_empty() => return Ok(Next::Closing(to)),
            Ok(Event::Eof) | Err(Error::Syntax(_)) if !is_all && !open.is_empty() => {
                return Ok(Next::Opening(Node { children: Vec::new(), ..open.swap_remove(0) }));
            }
            Ok(Event::Eof) => return Err(Fault { cause: "it breaks off".into(), at: to, is_cut: true }),
            Ok(_) => continue,
            Err(error) => {
                let is_cut = matches!(error, Error::Syntax(_));
                return Err(Fault {
                    cause: error.to_string(),
                    at: start + reader.error_position() as usize,
                    is_cut,
                });
            }
        };
        match open.last_mut() {
            Some(parent) => parent.children.push(finished(closed)),
            None => return Ok(Next::Node(finished(closed))),
        }
    }
}

fn element(tag: &BytesStart, span: std::ops::Range<usize>) -> Node<'static> {
    let mut attributes = tag.html_attributes();
    let children =
        attributes.with_checks(false).flatten().map(|it| scalar(it.key.0, &it.value, span.clone())).collect();
    Node { key: tag.name().0.to_owned().into(), kind: Kind::Object, children, span, ..Node::default() }
}

/// Text with a bare `&` or an unknown entity stays as it is.
fn scalar(key: &str, text: &str, span: std::ops::Range<usize>) -> Node<'static> {
    let text = quick_xml::escape::unescape(text).map_or_else(|_| text.into(), Cow::into_owned);
    Node { key: key.to_owned().into(), kind: Kind::Scalar, text: text.into(), span, children: Vec::new() }
}

/// Makes the text of an element a value, and so too any rows or cells of a grid that are elements of their own.
fn finished(mut element: Node<'static>) -> Node<'static> {
    let own = scalar(&element.key, element.text.trim(), element.span.clone());
    if element.children.is_empty() {
        return own;
    }
    element.text = own.text.clone();
    let runs = element.children.chunk_by(|one, next| one.key == next.key).filter(|run| run.len() >= 4);
    let grid = |run: &[Node]| {
        let text = as_cells(run)?.into();
        let span = run[0].span.start..run[run.len() - 1].span.end;
        Some(Node { key: run[0].key.to_string().into(), kind: Kind::Cells, text, span, children: Vec::new() })
    };
    let values = Vec::from_iter(runs.filter_map(grid).chain(Some(own).filter(|own| !own.text.is_empty())));
    element.children.extend(values);
    element
}
