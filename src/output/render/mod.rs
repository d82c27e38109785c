//! One small module for each format.

pub(crate) mod card_page;
pub(crate) mod chat;
mod html;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod report_page;
pub(crate) mod text;
