//! The one way to write: whatever stops a command, a file or a folder is whole or absent.
//!
//! It is first written beside its place under a hidden name, `.kata-staged-…`, and synced. One rename then puts it in
//! place. The writer locks its staged file, and the system frees that lock when the writer dies. So a staged file that
//! nobody has locked is litter, and the next command that writes in that folder removes it. A staged folder has the
//! name of a staged file with an extension added, and lives as long as that file.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::text;

const STAGED: &str = ".kata-staged";

/// Writes a file that is not there yet, and the folders above it.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let staged = StagedFile::new(path, bytes.as_ref())?;
    // Renaming with a refusal to replace would be one step, but shared folders of virtual machines cannot do it.
    if path.symlink_metadata().is_ok() {
        return Err(cannot(
            "write",
            path,
            io::Error::new(ErrorKind::AlreadyExists, "it is already there"),
        ));
    }
    staged.put(path)
}

/// Writes a file, in place of any that is there. The old file's permissions stay. A link is replaced, not followed.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let permissions = match path.symlink_metadata() {
        Ok(old) if old.is_file() => Some(old.permissions()),
        _ => None,
    };
    StagedFile::with_permissions(path, bytes.as_ref(), permissions)?.put(path)
}

/// As [`replace`], for a file that only its owner may read.
pub fn replace_secret(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    #[cfg(not(unix))]
    let permissions = None;
    StagedFile::with_permissions(path, bytes.as_ref(), permissions)?.put(path)
}

/// Moves a file or a folder, so that a power cut does not undo it.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let rename = || {
        let folder = folder_of(to)?;
        make_folder(&folder)?;
        fs::rename(from, to)?;
        sync_folder(&folder)
    };
    rename().map_err(|error| cannot("write", to, error))
}

/// Removes a file if it is there, so that a power cut does not undo it.
pub fn remove(path: &Path) -> io::Result<()> {
    let removed = match fs::remove_file(path) {
        Ok(()) => folder_of(path).and_then(|folder| sync_folder(&folder)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    };
    removed.map_err(|error| cannot("remove", path, error))
}

/// Removes what killed writers left in this folder. What cannot be removed harms nothing, and waits for the next time.
pub fn tidy(folder: &Path) {
    let Ok(items) = fs::read_dir(folder) else {
        return;
    };
    for item in items.flatten() {
        if !item.file_name().to_string_lossy().starts_with(STAGED) {
            continue;
        }
        let path = item.path();
        let staged_file = path.with_extension("");
        // The lock is held during the removal, so that a writer that has only just made this file finds it gone.
        let _lock = if staged_file.is_file() {
            match File::open(&staged_file) {
                Ok(file) if file.try_lock().is_ok() => Some(file),
                _ => continue,
            }
        } else {
            None
        };
        let _ = if path.is_dir() {
            fs::remove_dir_all(&path)
        } else {
            fs::remove_file(&path)
        };
    }
}

/// Listing a folder for each file that is written in it would take quadratic time.
fn tidy_once(folder: &Path) {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut tidied = TIDIED.lock().unwrap_or_else(PoisonError::into_inner);
    if tidied.insert(folder.to_owned()) {
        drop(tidied);
        tidy(folder);
    }
}

/// A file that is on the disk, and has no name of its own yet. It goes when it is dropped.
pub struct StagedFile(NamedTempFile);

impl StagedFile {
    /// Stages `bytes` in the folder of `place`, since a rename cannot leave a disk.
    pub fn new(place: &Path, bytes: &[u8]) -> io::Result<Self> {
        Self::with_permissions(place, bytes, None)
    }

    /// An empty one in `folder`, which is made and tidied first.
    pub fn empty(folder: &Path) -> io::Result<Self> {
        make_folder(folder)?;
        tidy_once(folder);
        let prefix = format!("{STAGED}-");
        loop {
            let file = tempfile::Builder::new()
                .prefix(&prefix)
                .make_in(folder, |path| File::create_new(path))?;
            // Some network disks have no locks. There `tidy` gets none either, and so removes nothing.
            let _ = file.as_file().lock();
            // Until it was locked, another writer could take it for litter.
            if file.path().try_exists()? {
                return Ok(Self(file));
            }
        }
    }

    fn with_permissions(
        place: &Path,
        bytes: &[u8],
        permissions: Option<Permissions>,
    ) -> io::Result<Self> {
        let stage = || loop {
            let Self(file) = Self::empty(&folder_of(place)?)?;
            if let Some(permissions) = permissions.clone() {
                // A disk that has no permissions, such as a USB stick's, may refuse to set them.
                let _ = file.as_file().set_permissions(permissions);
            }
            file.as_file().write_all(bytes)?;
            file.as_file().sync_all()?;
            // On Windows an exclusive lock would fail those who read the file right after its rename.
            let _ = file.as_file().unlock();
            let _ = file.as_file().lock_shared();
            // Between the two locks, another writer could take it for litter.
            if file.path().try_exists()? {
                return Ok(Self(file));
            }
        };
        stage().map_err(|error| cannot("write", place, error))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Gives it its name, in place of any file that had it.
    pub fn put(mut self, place: &Path) -> io::Result<()> {
        rename(self.path(), place)?;
        self.0.disable_cleanup(true);
        Ok(())
    }
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let mut folder = path::absolute(path)?;
    folder.pop();
    Ok(folder)
}

fn make_folder(folder: &Path) -> io::Result<()> {
    let folder = path::absolute(folder)?;
    let missing: Vec<&Path> = folder
        .ancestors()
        .take_while(|folder| !folder.is_dir())
        .collect();
    if !missing.is_empty() {
        fs::create_dir_all(&folder)?;
    }
    for made in missing {
        sync_folder(&folder_of(made)?)?;
    }
    Ok(())
}

/// Makes the names in a folder outlast a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and some network disks cannot sync one.
    let Ok(opened) = File::open(folder) else {
        return Ok(());
    };
    match opened.sync_all() {
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

/// `error` with the path, as seen from the current folder.
pub fn cannot(verb: &str, path: &Path, error: io::Error) -> io::Error {
    let here = env::current_dir().unwrap_or_default();
    let shown = text::with_slashes(path.strip_prefix(here).unwrap_or(path));
    io::Error::new(
        error.kind(),
        format!("cannot {verb} {}: {error}", shown.display()),
    )
}
