//! The crate `kata`, which every Rust worker links to. It has the standard library alone.
//!
//! It is built once and has almost no generics, so that an entry's build need not repeat it.

mod channel;
mod codec;
mod rng;

use std::backtrace::Backtrace;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::{process, thread};

pub use codec::{Reader, Writer};
pub use rng::Rng;

/// The last panic of the present case on the worker's own thread, which travels in its reply.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

fn record_panic(info: &panic::PanicHookInfo) {
    const ENTRY: &str = "kata_entry.rs";
    let mut place = info.location().map_or(String::new(), ToString::to_string);
    if !place.starts_with(ENTRY) {
        // Empty unless the judge has built and started this worker to trace a crash.
        let trace = Backtrace::capture().to_string();
        if let Some(line) = trace.lines().find_map(|line| line.get(line.find(ENTRY)?..)) {
            place = line.to_owned();
        }
    }
    let message = info.payload_as_str().unwrap_or("a panic without a message");
    let report = format!("panicked at {place}: {}", &message[..message.floor_char_boundary(4000)]);
    if thread::current().name() != Some("entry") {
        eprintln!("a thread {report}");
    } else if let Some(earlier) = PANIC.lock().ok().and_then(|mut last| last.replace(report)) {
        // It was caught, or this one came while it unwound and the process is about to abort.
        eprintln!("{earlier}");
    }
}

fn answer_all(answer: fn(&mut Reader, &mut Writer)) -> io::Result<()> {
    let (requests, mut replies) = channel::take_over()?;
    let mut requests = BufReader::with_capacity(64 << 10, requests);
    let mut request = Vec::new();
    let mut receive = |request: &mut Vec<u8>| {
        let mut length = [0; 4];
        requests.read_exact(&mut length)?;
        request.resize(u32::from_le_bytes(length) as usize, 0);
        requests.read_exact(request)
    };
    let mut writer = Writer::default();
    replies.write_all(writer.start(b'B').finish())?;
    receive(&mut request)?;
    replies.write_all(writer.start(b'R').finish())?;
    loop {
        receive(&mut request)?;
        writer.start(b'A');
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| answer(&mut Reader::new(&request), &mut writer)));
        let report = PANIC.lock().ok().and_then(|mut last| last.take());
        if outcome.is_err() {
            writer.start(b'C').bytes(report.as_deref().unwrap_or("panicked").as_bytes());
        }
        // An entry that has closed its output is still judged on its answer.
        let _ = io::stdout().flush();
        replies.write_all(writer.finish())?;
    }
}

/// Answers the judge's requests until it hangs up.
pub fn serve(answer: fn(&mut Reader, &mut Writer)) {
    panic::set_hook(Box::new(record_panic));
    // A thread gets the stack that RUST_MIN_STACK asks for on every system, and reports its overflow.
    let worker = thread::Builder::new().name("entry".to_owned()).spawn(move || answer_all(answer));
    if let Err(error) = worker.and_then(|worker| worker.join().unwrap_or(Ok(()))) {
        eprintln!("the channel to the judge is closed: {error}");
    }
    process::exit(1);
}
