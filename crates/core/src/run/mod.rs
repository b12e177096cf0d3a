//! What a run is, and how far it has got. How that is stored is the `store` crate's business.

pub mod attempt;
pub mod build;
pub mod command_line;
pub mod identity;
pub mod position_sweep;
pub mod progress;
pub mod ranges;
pub mod replays;
pub mod scope;
pub mod shard;
pub mod state;
pub mod timeline;
