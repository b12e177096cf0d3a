//! Tests of comparing: a board and a target in, symptoms or mismatches out.

mod difference;
mod follow_up;
mod localise;
mod script;
mod symptoms;
