//! The report as one HTML page. `page` is where to start.

mod drawing;
pub mod page;
mod plot;
