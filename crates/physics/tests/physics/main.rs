//! Simulations without the engine, on maps that are drawn as text.

mod bodies;
mod characters;
mod joints;
mod maps;
mod mistakes;
mod physics3d;
mod queries;
mod rig;
mod saving;
