//! How large a piece may be, in the formats that let the reader choose.

pub(super) const PIECE_ROWS: usize = 8192;
pub(super) const PIECE_BYTES: usize = 16 << 20;
