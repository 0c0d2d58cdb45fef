mod access;
mod misread;
mod property;
mod spawner;

pub use spawner::Spawner;
