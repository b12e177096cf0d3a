//! The ways of talking to a program, one in each file. Each implements `Protocol`.

pub mod adapter;
pub mod engine;
pub mod player;
pub mod script;
