//! The causes and explanations of planted bugs.

mod causes;
mod examining;
mod misleading;
mod reading;
