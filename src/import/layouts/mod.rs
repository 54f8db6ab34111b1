//! The layouts. Each has a test that says how well it suits a grid or a list, and a way to read the rows.
//! None of them chooses: that is left to [`decide`](super::decide::decide).

mod columns;
mod first_line;
mod grids;
mod keyed_lines;
mod lists;
mod rows;
mod sheet;
mod two_dice;
mod wrapping;

pub use first_line::title_fit;
pub use grids::read as read_grid;
pub use lists::read as read_list;
