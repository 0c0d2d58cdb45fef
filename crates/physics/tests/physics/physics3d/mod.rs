//! The 3D twin, on levels that are made of boxes and grids.

mod bodies;
mod camera;
mod characters;
mod joints;
mod mistakes;
mod models;
mod queries;
mod rig;
mod saving;
