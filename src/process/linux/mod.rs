//! Processes on Linux: Landlock for files, seccomp for calls, and the kernel's own accounts.

mod bpf;
mod calls;
mod child;
mod clone;
mod files;
mod limits;
mod spawn;
mod template;
mod usage;

pub use child::{Child, wait_for_either};
pub use files::LIBRARIES;
pub use spawn::Prepared;

use super::Guards;

pub const HAS_FILES: bool = true;
pub const HAS_TEMPLATES: bool = true;

pub fn offered() -> Guards {
    Guards {
        files: files::offered(),
        calls: calls::offered(),
        usage: usage::offered(),
        cleanup: true,
    }
}
