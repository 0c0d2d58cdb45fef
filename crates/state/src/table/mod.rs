//! Tables of rows whose columns each have a schema of their own, kept in a snapshot as one byte
//! string. An entity store is saved so. The format is here so that a host can show it to people
//! without the game's types.
//!
//! ```text
//! tables = MAGIC format spare-ids parent-and-child-ids table* END
//! table  = TABLE ids column*
//! column = COLUMN name version length body
//! ```

mod id;
mod reader;
mod rewrite;
mod shown;
mod writer;

pub use id::RowId;
pub use reader::{SavedColumn, SavedTable, SavedTables};
pub use rewrite::ColumnEdit;
pub(crate) use shown::{show_row, show_tables};
pub use writer::TableWriter;

pub(crate) const MAGIC: &[u8] = b"GRTB";
pub(crate) const FORMAT: u32 = 1;
const END: u8 = 0;
pub(crate) const TABLE: u8 = 1;
pub(crate) const COLUMN: u8 = 2;
