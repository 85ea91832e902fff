//! Built programs and other results, kept by a hash of all that they depend on.
//!
//! An item is a folder, which appears whole by one rename. Its seal is a file with a hash of the
//! others, so a damaged item is noticed and made again. Any number of judges may share a cache.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use blake2b_simd::blake2bp;

use crate::folder::root::setting;
use crate::process::denial;
use crate::verdict::Fault;

const SEAL: &str = ".seal";
const DEFAULT_LIMIT_MIB: u64 = 1024;
/// How long to wait for another judge that is making the same item. It may have been suspended with Ctrl-Z.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Cache {
    dir: PathBuf,
}

#[derive(Clone)]
pub struct Key(blake2bp::State);

impl Key {
    /// It starts with a hash of the library's source, which covers every runtime, flag and piece of glue.
    pub fn new(purpose: &str) -> Self {
        let mut key = Self(blake2bp::State::new());
        key.add(purpose)
            .add(env!("CARGO_PKG_VERSION"))
            .add(env!("KATA_SOURCE_HASH"));
        key
    }

    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        self.0
            .update(&(part.as_ref().len() as u64).to_le_bytes())
            .update(part.as_ref());
        self
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// An item whose seal has been checked. It is not pruned while this value lives.
#[derive(Debug)]
pub struct Item {
    pub dir: PathBuf,
    _in_use: File,
}

impl Cache {
    /// `dir` must be absolute. It is made when first needed.
    pub fn at(dir: PathBuf) -> Self {
        Self { dir }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn fault(&self, error: io::Error) -> Fault {
        let help = denial::explain_shortage(&error.to_string())
            .unwrap_or("free some space, or set KATA_CACHE to a folder that you may write in");
        Fault::Broken(format!(
            "cannot use the cache at {}: {error}\nhelp: {help}",
            self.dir.display()
        ))
    }

    /// A new folder on the cache's disk, with an empty `out` inside. It goes when it is dropped.
    pub fn scratch(&self) -> Result<tempfile::TempDir, Fault> {
        let make = || {
            let is_new = !self.dir.exists();
            fs::create_dir_all(self.dir.join("tmp"))?;
            // It will hold hidden cases and reference solutions, and the contest's `.gitignore` may not name it.
            if is_new {
                fs::write(self.dir.join(".gitignore"), "*\n")?;
            }
            let scratch = tempfile::tempdir_in(self.dir.join("tmp"))?;
            fs::create_dir(scratch.path().join("out"))?;
            Ok(scratch)
        };
        make().map_err(|error| self.fault(error))
    }

    /// The item for `key`. If there is none, `make` gets a scratch folder, and what it leaves in
    /// that folder's `out` becomes the item. An error is never kept.
    pub fn get_or_make<E: From<Fault>>(
        &self,
        key: &Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Item, E> {
        let dir = self.dir.join("items").join(key.hex());
        if let Some(item) = open(&dir) {
            return Ok(item);
        }
        let scratch = self.scratch()?;
        let lock_path = self.dir.join("tmp").join(key.hex());
        // The lock only saves work; the rename keeps the cache right. So it may fail, or be removed.
        let _lock = File::create(&lock_path).inspect(lock_or_give_up);
        let item = open(&dir).map_or_else(
            || {
                make(scratch.path())?;
                Ok(self
                    .store(&scratch.path().join("out"), &dir)
                    .map_err(|error| self.fault(error))?)
            },
            Ok,
        );
        let _ = fs::remove_file(lock_path);
        item
    }

    /// [`Self::get_or_make`] for a result that is just bytes.
    pub fn bytes<E: From<Fault>>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let write = |scratch: &Path| {
            Ok::<_, E>(
                fs::write(scratch.join("out/data"), make()?).map_err(|error| self.fault(error))?,
            )
        };
        Ok(fs::read(self.get_or_make(key, write)?.dir.join("data"))
            .map_err(|error| self.fault(error))?)
    }

    /// Removes an item that will not be wanted again, unless it is in use.
    pub fn remove(&self, key: &Key) {
        remove_unless_used(&self.dir.join("items").join(key.hex()));
    }

    fn store(&self, made: &Path, dir: &Path) -> io::Result<Item> {
        let (hash, size) = measure(made)?;
        fs::write(made.join(SEAL), format!("{hash} {size}"))?;
        let in_use = File::open(made.join(SEAL))?;
        let _ = in_use.lock_shared();
        // Windows cannot rename a folder that holds an open file.
        let _in_use = cfg!(unix).then_some(in_use);
        fs::create_dir_all(self.dir.join("items"))?;
        if rename_when_free(made, dir).is_err() && open(dir).is_none() {
            fs::remove_dir_all(dir).or_else(|_| fs::remove_file(dir))?;
            rename_when_free(made, dir)?;
        }
        let item =
            open(dir).ok_or_else(|| io::Error::other("what was just stored reads back changed"))?;
        // A cache that cannot be pruned still serves.
        let _ = self.account(size);
        Ok(item)
    }

    /// Adds `size` to a running total in a file, so that the cache is only walked when it may be over its limit.
    fn account(&self, size: u64) -> io::Result<()> {
        let limit = setting("KATA_CACHE_MIB")
            .and_then(|mib| mib.to_str()?.parse().ok())
            .unwrap_or(DEFAULT_LIMIT_MIB)
            .saturating_mul(1 << 20);
        let path = self.dir.join("ledger");
        File::options()
            .append(true)
            .create(true)
            .open(&path)?
            .write_all(format!("{size}\n").as_bytes())?;
        let ledger = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let total = ledger
            .lines()
            .try_fold(0_u64, |total, line| total.checked_add(line.parse().ok()?));
        if total.is_none_or(|total| total > limit) {
            fs::write(&path, format!("{}\n", self.prune(limit / 4 * 3)?))?;
        }
        self.sweep()
    }

    /// Removes the items that were used longest ago, down to `target` bytes. Gives what is left.
    fn prune(&self, target: u64) -> io::Result<u64> {
        let mut items = Vec::new();
        for item in fs::read_dir(self.dir.join("items"))? {
            let dir = item?.path();
            let seal = dir.join(SEAL);
            let size = fs::read_to_string(&seal)
                .ok()
                .and_then(|seal| seal.split_once(' ')?.1.parse::<u64>().ok());
            items.push((
                fs::metadata(&seal).and_then(|seal| seal.modified()).ok(),
                size.unwrap_or(0),
                dir,
            ));
        }
        items.sort();
        let mut total: u64 = items.iter().map(|(_, size, _)| size).sum();
        for (_, size, dir) in items {
            if total <= target {
                break;
            }
            if remove_unless_used(&dir) {
                total -= size;
            }
        }
        Ok(total)
    }

    /// Removes the scratch folders of judges that were killed.
    fn sweep(&self) -> io::Result<()> {
        for item in fs::read_dir(self.dir.join("tmp"))? {
            let item = item?;
            if item
                .metadata()?
                .modified()?
                .elapsed()
                .is_ok_and(|age| age > Duration::from_secs(24 * 3600))
            {
                fs::remove_dir_all(item.path()).or_else(|_| fs::remove_file(item.path()))?;
            }
        }
        Ok(())
    }
}

/// Whether the item in `dir` was removed.
fn remove_unless_used(dir: &Path) -> bool {
    let seal = File::open(dir.join(SEAL));
    seal.as_ref().map_or(true, |seal| seal.try_lock().is_ok()) && fs::remove_dir_all(dir).is_ok()
}

/// Windows refuses to rename a folder while a virus scanner has one of its files open, so this tries for about 16 s.
fn rename_when_free(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
    };
    for attempt in 0..14 {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_held(&error) && !to.exists() => {
                thread::sleep(Duration::from_millis(1 << attempt));
            }
            outcome => return outcome,
        }
    }
    fs::rename(from, to)
}

/// Takes the lock on `file`, unless somebody else holds it for longer than [`PATIENCE`].
fn lock_or_give_up(file: &File) {
    let started = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && started.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(2));
    }
}

/// The item in `dir`, if it is there and matches its seal. This also marks it as recently used.
fn open(dir: &Path) -> Option<Item> {
    let mut seal = File::open(dir.join(SEAL)).ok()?;
    // Where locks or writes are refused, the item is still good to use.
    let _ = seal.lock_shared();
    // Windows dates a file only through a handle that may write.
    let writable = cfg!(windows)
        .then(|| File::options().write(true).open(dir.join(SEAL)).ok())
        .flatten();
    let _ = writable
        .as_ref()
        .unwrap_or(&seal)
        .set_modified(SystemTime::now());
    let mut stated = String::new();
    seal.read_to_string(&mut stated).ok()?;
    let (hash, size) = measure(dir).ok()?;
    (stated == format!("{hash} {size}")).then(|| Item {
        dir: dir.to_owned(),
        _in_use: seal,
    })
}

/// A hash of the names, modes and contents in a folder, and about the room that it takes.
fn measure(dir: &Path) -> io::Result<(String, u64)> {
    const BLOCK: u64 = 4096;
    let mut key = Key::new("seal");
    let mut size = 2 * BLOCK;
    let mut items = fs::read_dir(dir)?.collect::<io::Result<Vec<_>>>()?;
    items.sort_by_key(fs::DirEntry::file_name);
    for item in items.iter().filter(|item| item.file_name() != SEAL) {
        let metadata = item.metadata()?;
        key.add(item.file_name().as_encoded_bytes());
        if metadata.is_dir() {
            let (hash, inner) = measure(&item.path())?;
            key.add(hash);
            size += inner;
        } else if metadata.is_file() {
            #[cfg(unix)]
            key.add((std::os::unix::fs::MetadataExt::mode(&metadata) & 0o500).to_le_bytes());
            key.add(metadata.len().to_le_bytes());
            io::copy(
                &mut io::BufReader::with_capacity(64 << 10, File::open(item.path())?),
                &mut key.0,
            )?;
            size += metadata.len().next_multiple_of(BLOCK);
        } else {
            return Err(io::Error::other(format!(
                "{} is not a plain file",
                item.path().display()
            )));
        }
    }
    Ok((key.hex(), size))
}
