//! The program that `kata doctor` runs as an entry. It tries one thing, on a target that the doctor
//! made for it, and prints whether that worked.

use std::time::Duration;
use std::{env, fs, hint, io, net, process, thread};

#[cfg(unix)]
unsafe extern "C" {
    fn kill(pid: i32, signal: i32) -> i32;
}

/// Uses about `kib` KiB of stack.
fn recurse(kib: u32) -> u8 {
    let frame = [0_u8; 1024];
    hint::black_box(&frame);
    if kib == 0 {
        0
    } else {
        hint::black_box(recurse(kib - 1)) | hint::black_box(&frame)[0]
    }
}

fn main() {
    let mut request = String::new();
    io::stdin().read_line(&mut request).expect("a request");
    let (what, target) = request.trim_end().split_once(' ').expect("a target");
    let worked = match what {
        "read" => fs::read(target).is_ok(),
        "write" => fs::write(target, "").is_ok(),
        "chmod" => fs::metadata(target)
            .and_then(|file| fs::set_permissions(target, file.permissions()))
            .is_ok(),
        "connect" => net::TcpStream::connect(target).is_ok(),
        // SAFETY: signal 0 only asks whether a signal could be sent.
        #[cfg(unix)]
        "signal" => unsafe { kill(target.parse().expect("a pid"), 0) == 0 },
        "fork" => env::args().next().is_some_and(|own| {
            process::Command::new(own)
                .stdin(process::Stdio::null())
                .status()
                .is_ok()
        }),
        "environment" => env::var_os(target).is_some(),
        "memory" => {
            let held = hint::black_box(vec![1_u8; 100 << 20]);
            thread::sleep(Duration::from_millis(300));
            !held.is_empty()
        }
        "recurse" => recurse(target.parse().expect("a number of KiB")) == 0,
        "linger" => {
            println!("{}", process::id());
            thread::sleep(Duration::from_secs(5));
            true
        }
        _ => true,
    };
    println!("{worked}");
}
