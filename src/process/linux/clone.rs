//! The `clone` system call, made without the C library.
//!
//! Before version 2.25, glibc's `clone` has the child overwrite the ids that its thread keeps in memory. Our child shares
//! that memory, so the judge could no longer join the thread, or learn its own pid.
#![allow(unsafe_code)]

use std::arch::asm;
use std::ffi::{c_int, c_long, c_void};
use std::io;

/// Starts a process that runs `child(argument)` on the stack that ends at `stack`, and exits with what it returns.
///
/// # Safety
///
/// `stack` must be aligned to 16 bytes, and it and `argument` must outlive the child's use of them.
pub unsafe fn clone(
    child: extern "C" fn(*mut c_void) -> c_int,
    stack: *mut c_void,
    flags: c_int,
    argument: *mut c_void,
    pidfd: &mut c_int,
) -> io::Result<c_int> {
    let result: c_long;
    // SAFETY: the child, which gets 0, never leaves the block. In the parent, only the declared registers change.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(
            "syscall",
            "test rax, rax",
            "jnz 2f",
            "mov rdi, r12",
            "call r13",
            "mov edi, eax",
            "mov eax, {exit}",
            "syscall",
            "2:",
            exit = const libc::SYS_exit,
            inout("rax") libc::SYS_clone => result,
            in("rdi") c_long::from(flags),
            in("rsi") stack,
            in("rdx") pidfd,
            in("r12") argument,
            in("r13") child,
            out("rcx") _,
            out("r11") _,
        );
        #[cfg(target_arch = "aarch64")]
        asm!(
            "svc 0",
            "cbnz x0, 2f",
            "mov x0, x9",
            "blr x10",
            "mov x8, {exit}",
            "svc 0",
            "2:",
            exit = const libc::SYS_exit,
            in("x8") libc::SYS_clone,
            inout("x0") c_long::from(flags) => result,
            in("x1") stack,
            in("x2") pidfd,
            in("x9") argument,
            in("x10") child,
        );
    }
    if result < 0 {
        return Err(io::Error::from_raw_os_error(-result as c_int));
    }
    Ok(result as c_int)
}
