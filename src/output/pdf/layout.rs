//! Where things go on a page, in points from its lower left corner.

const MARGIN: f32 = 42.0;
const HEADING_ROOM: f32 = 34.0;
const FOOTER_ROOM: f32 = 14.0;
const CAPTION_ROOM: f32 = 30.0;
const GUTTER: f32 = 28.0;

#[derive(Clone, Copy)]
pub(crate) enum Paper {
    A4,
    Letter,
}

/// How many grids go across a page and down it.
#[derive(Clone, Copy)]
pub(crate) struct Arrangement {
    pub columns: usize,
    pub rows: usize,
}

pub(super) struct Layout {
    pub width: f32,
    pub height: f32,
    arrangement: Arrangement,
}

/// The place of a grid.
pub(super) struct Square {
    pub left: f32,
    pub bottom: f32,
    pub side: f32,
}

impl Layout {
    pub(super) fn new(paper: Paper, arrangement: Arrangement) -> Self {
        let (width, height) = match paper {
            Paper::A4 => (595.276, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Self { width, height, arrangement }
    }

    pub(super) fn grids(&self) -> usize {
        self.arrangement.columns * self.arrangement.rows
    }

    pub(super) fn text_width(&self) -> f32 {
        self.width - 2.0 * MARGIN
    }

    pub(super) fn heading_baseline(&self) -> f32 {
        self.height - MARGIN - 14.0
    }

    pub(super) fn footer_baseline(&self) -> f32 {
        MARGIN - 8.0
    }

    /// Grids run across and then down. Each is centred, with its caption, in an equal share of the height.
    pub(super) fn square(&self, place: usize) -> Square {
        let Arrangement { columns, rows } = self.arrangement;
        let top = self.height - MARGIN - HEADING_ROOM;
        let share = (top - MARGIN - FOOTER_ROOM) / rows as f32;
        let widest = (self.text_width() + GUTTER) / columns as f32 - GUTTER;
        let side = widest.min(share - CAPTION_ROOM).floor();
        let across = (side + GUTTER) * columns as f32 - GUTTER;
        let left = (self.width - across) / 2.0 + (place % columns) as f32 * (side + GUTTER);
        let bottom = top - (place / columns) as f32 * share - (share - CAPTION_ROOM + side) / 2.0;
        Square { left: left.round(), bottom: bottom.round(), side }
    }
}
