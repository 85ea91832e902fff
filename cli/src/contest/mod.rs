//! The rules of a contest: who may enter and when, how entries are kept, how they rank, and how they grow.

pub mod author;
pub mod draft;
pub mod entered;
pub mod growth;
pub mod history;
mod kept_file;
pub mod keys;
pub mod names;
pub mod offered;
pub mod ranking;
mod records;
pub mod refusal;
pub mod secret;
pub mod state;
pub mod submit;
pub mod window;
