//! Messages for the user that are not part of a report.

use std::io::Write;

/// Prints a line on standard error. A failed write is ignored.
pub fn print_remark(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
