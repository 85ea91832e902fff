//! Takes standard input and output for the judge's channel. The entry is left an empty input,
//! and what it prints goes to standard error.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

#[cfg(unix)]
pub fn take_over() -> io::Result<(File, File)> {
    use std::os::fd::{AsFd, AsRawFd};
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let channel = (
        io::stdin().as_fd().try_clone_to_owned()?.into(),
        io::stdout().as_fd().try_clone_to_owned()?.into(),
    );
    let empty = File::open("/dev/null")?;
    // SAFETY: the standard descriptors stay open; they only lead elsewhere.
    if unsafe { dup2(empty.as_raw_fd(), 0) < 0 || dup2(2, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    Ok(channel)
}

#[cfg(windows)]
pub fn take_over() -> io::Result<(File, File)> {
    use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle, RawHandle};
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    const INPUT: i32 = -10;
    const OUTPUT: i32 = -11;
    let channel = (
        io::stdin().as_handle().try_clone_to_owned()?.into(),
        io::stdout().as_handle().try_clone_to_owned()?.into(),
    );
    let empty = File::open("NUL")?.into_raw_handle();
    // SAFETY: both handles stay open for the life of the process.
    if unsafe {
        SetStdHandle(INPUT, empty) == 0 || SetStdHandle(OUTPUT, io::stderr().as_raw_handle()) == 0
    } {
        return Err(io::Error::last_os_error());
    }
    Ok(channel)
}
