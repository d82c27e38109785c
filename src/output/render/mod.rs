//! Renders documents and tables, with one module for each format. CSV is in `crate::tables`.

pub(super) mod html;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod text;
