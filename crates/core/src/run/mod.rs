//! What a run is, and how far it has got. How that is stored is the `store` crate's business.

pub mod build;
pub mod identity;
pub mod position_sweep;
pub mod ranges;
pub mod replays;
pub mod shard;
pub mod state;
pub mod timeline;
