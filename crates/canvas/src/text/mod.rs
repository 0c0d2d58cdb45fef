//! Text. An `order` says what to set. It is cut into `clusters`, each of one font, which are shaped
//! in runs, broken into lines and placed in a `layout`. `draw` makes each glyph a bitmap at the size
//! that it has on the target.

mod bidi;
mod built_in;
mod carets;
mod clusters;
mod draw;
mod fonts;
mod layout;
mod layouts;
mod measure;
mod order;
mod paragraph;
mod raster;
mod shaper;
mod span;
mod style;
mod typesetter;
mod unicode;

pub use carets::{CaretStop, Carets};
pub use clusters::{count_clusters, missing_characters};
use fonts::FontId;
pub(crate) use raster::GlyphKey;
pub use span::Span;
pub use style::{Align, TextDirection, TextStyle};
pub(crate) use typesetter::Typesetter;
