//! The causes and explanations of planted bugs.

mod causes;
mod misleading;
