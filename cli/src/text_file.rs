//! Changing a file that people keep, and saving it as their editor did.

use std::path::{Path, PathBuf};
use std::{fs, io};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, whole};

const MAX_BYTES: u64 = 32 << 20;

pub struct TextFile {
    /// With `\n` line ends and no byte-order mark.
    pub text: String,
    bytes: Vec<u8>,
    path: PathBuf,
}

impl TextFile {
    pub fn read(root: &Root, path: &Path) -> Result<Self, Diagnostic> {
        let shown = root.shown(path);
        let bytes = file::read_bounded(path, shown, MAX_BYTES)?;
        Ok(Self {
            text: file::decode_source(bytes.clone()),
            bytes,
            path: path.to_owned(),
        })
    }

    /// `text` with the line ends, the mark and the encoding that the file had.
    fn encode(&self, text: &str) -> Vec<u8> {
        let first_end = self.bytes.iter().position(|&byte| byte == b'\n');
        let line_end = match (
            self.bytes[..first_end.unwrap_or(self.bytes.len())].contains(&b'\r'),
            first_end,
        ) {
            (true, Some(_)) => "\r\n",
            (true, None) => "\r",
            (false, _) => "\n",
        };
        let text = text.replace('\n', line_end);
        let marked = || format!("\u{feff}{text}");
        match self.bytes[..] {
            [0xFF, 0xFE, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xEF, 0xBB, 0xBF, ..] => marked().into_bytes(),
            _ => text.into_bytes(),
        }
    }

    /// A link stays a link, and a read-only file is refused.
    pub fn replace(&self, text: &str) -> io::Result<()> {
        let unwritable = |error| whole::cannot("write", &self.path, error);
        let path = fs::canonicalize(&self.path).map_err(unwritable)?;
        if fs::metadata(&path)
            .map_err(unwritable)?
            .permissions()
            .readonly()
        {
            return Err(unwritable(io::ErrorKind::PermissionDenied.into()));
        }
        whole::replace(&path, self.encode(text))
    }
}
