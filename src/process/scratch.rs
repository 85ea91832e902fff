//! The bound on what a compiler may write in its scratch folder.

use std::path::Path;
use std::{fs, io};

use super::Guards;

pub const SCRATCH_QUOTA: u64 = 256 << 20;
/// What each file or folder counts for besides its content, so that empty ones cannot be made without end.
const BYTES_PER_NAME: u64 = 16 << 10;

/// Whether a folder's content, and `used` bytes more, are over the quota.
pub(super) fn is_over_quota(dir: &Path, mut used: u64) -> bool {
    let mut pending = vec![dir.to_owned()];
    while let Some(folder) = pending.pop() {
        let items = match fs::read_dir(folder) {
            Ok(items) => items,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            // Windows refuses to list a folder that is being deleted. Unconfined, there is no need to hide files here.
            Err(_) if !Guards::active().files => continue,
            // What cannot be measured, such as a path too long to open, could hide anything.
            Err(_) => return true,
        };
        for item in items.flatten() {
            let Ok(metadata) = item.metadata() else {
                continue;
            };
            used += metadata.len() + BYTES_PER_NAME;
            if used > SCRATCH_QUOTA {
                return true;
            }
            if metadata.is_dir() {
                pending.push(item.path());
            }
        }
    }
    false
}
