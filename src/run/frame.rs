//! What the judge and a worker say to each other.
//!
//! The channel is the worker's standard input and output. Before any code of the entry runs, the
//! runtime moves both to other descriptors, leaves the entry an empty input, and sends the entry's
//! printing to standard error, flushed before each reply.
//!
//! A request is a `u32` length and that many bytes. A reply is one byte for its kind, a `u32`
//! length, and that many bytes. Numbers are little-endian, and values are as in
//! [`crate::value::wire`].
//!
//! 1. The runtime boots and replies [`BOOTED`]. Time until then is not counted.
//! 2. The judge sends an empty request. The runtime loads the entry, and replies [`READY`].
//! 3. For each case, the judge sends the arguments, and the runtime replies once.
//!
//! A runtime that starts a whole program (a stdio kata) takes step 1 and reads exactly the four
//! bytes of step 2, and then leaves both streams to the program. If the first of the four is not 0,
//! it is the descriptor of a file with the input, which the runtime makes the standard input.

pub const BOOTED: u8 = b'B';
pub const READY: u8 = b'R';
/// A value of the return type.
pub const ANSWER: u8 = b'A';

// The rest carry a message in UTF-8.

/// The function returned something that is not of the return type.
pub const MISTYPED: u8 = b'M';
/// The function returns a `Result`, and threw something that is not of the error's type.
pub const RAISED: u8 = b'E';
/// A panic or an exception, while loading or in a case.
pub const CRASHED: u8 = b'C';
pub const OUT_OF_MEMORY: u8 = b'O';
/// Loading found no function with the interface's signature.
pub const UNFIT: u8 = b'S';

pub const HEADER: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsed<'a> {
    Whole { kind: u8, data: &'a [u8], rest: &'a [u8] },
    Partial,
    Garbage,
}

/// The reply that `bytes` start with.
pub fn parse(bytes: &[u8]) -> Parsed<'_> {
    let Some((&kind, rest)) = bytes.split_first() else { return Parsed::Partial };
    if ![BOOTED, READY, ANSWER, MISTYPED, RAISED, CRASHED, OUT_OF_MEMORY, UNFIT].contains(&kind) {
        return Parsed::Garbage;
    }
    let whole =
        rest.split_first_chunk().and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
    whole.map_or(Parsed::Partial, |(data, rest)| Parsed::Whole { kind, data, rest })
}

pub fn put_request(out: &mut Vec<u8>, data: &[u8]) {
    crate::value::wire::put_text(out, data);
}
