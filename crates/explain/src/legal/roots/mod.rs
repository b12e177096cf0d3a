//! Traces a shrunk case to the lowest layer that is wrong about the same pieces.

mod attack_test;
pub mod faults;
mod imagined;
mod king_safety;
pub mod layers;
pub mod loading;
mod movement;
mod playing;
pub mod searching;
