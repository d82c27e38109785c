pub(super) mod html;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod text;
