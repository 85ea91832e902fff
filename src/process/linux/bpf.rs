//! A small assembler for seccomp programs.
//!
//! The kernel compiles the program anew for each process, in time that grows with its length.
//! With the long programs of general libraries, that was over half the cost of a stdio case.

use std::collections::BTreeMap;

use libc::*;

// Offsets into the kernel's `seccomp_data`, on a little-endian machine.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const ARGUMENTS: u32 = 16;

/// Where to go on: an instruction, counted from the program's end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(usize);

/// Written from the end backward, so that every jump's target is known. Each method gives the
/// label of what it wrote.
#[derive(Default)]
pub struct Assembler(Vec<sock_filter>);

impl Assembler {
    fn emit(&mut self, code: u32, k: u32, [jt, jf]: [u8; 2]) -> Label {
        self.0.push(sock_filter {
            code: code as u16,
            jt,
            jf,
            k,
        });
        Label(self.0.len())
    }

    fn jump(&mut self, test: u32, k: u32, yes: Label, no: Label) -> Label {
        let offsets = [yes, no]
            .map(|Label(target)| u8::try_from(self.0.len() - target).expect("a short program"));
        self.emit(BPF_JMP | test, k, offsets)
    }

    /// It falls through to what was written last.
    fn load(&mut self, offset: u32) -> Label {
        self.emit(BPF_LD | BPF_W | BPF_ABS, offset, [0, 0])
    }

    pub fn finish_with(&mut self, action: u32) -> Label {
        self.emit(BPF_RET, action, [0, 0])
    }

    /// Whether the low 32 bits of an argument, under `mask`, are one of `values`.
    pub fn if_one_of(
        &mut self,
        argument: u32,
        mask: c_int,
        values: &[c_int],
        yes: Label,
        no: Label,
    ) -> Label {
        assert!(!values.is_empty());
        values
            .iter()
            .fold(no, |no, &value| self.jump(BPF_JEQ, value as u32, yes, no));
        if mask != !0 {
            self.emit(BPF_ALU | BPF_AND, mask as u32, [0, 0]);
        }
        self.load(ARGUMENTS + 8 * argument)
    }

    /// Whether all 64 bits of an argument are over `bound`.
    pub fn if_over(&mut self, argument: u32, bound: u64, yes: Label, no: Label) -> Label {
        self.jump(BPF_JGT, bound as u32, yes, no);
        let low_half = self.load(ARGUMENTS + 8 * argument);
        let not_higher = self.jump(BPF_JEQ, (bound >> 32) as u32, low_half, no);
        self.jump(BPF_JGT, (bound >> 32) as u32, yes, not_higher);
        self.load(ARGUMENTS + 8 * argument + 4)
    }

    /// The whole program: it goes to each call's label, and to `otherwise` for any other call, or
    /// for one in another architecture's numbering. The many that go to `usual` become a bitmap.
    pub fn dispatch(
        mut self,
        architecture: u32,
        calls: &BTreeMap<c_long, Label>,
        usual: Label,
        otherwise: Label,
    ) -> Vec<sock_filter> {
        let mut bitmap = BTreeMap::<u32, u32>::new();
        let mut next = otherwise;
        for (&call, &label) in calls {
            if label == usual {
                *bitmap.entry(call as u32 / 32).or_default() |= 1 << (call % 32);
            } else {
                next = self.jump(BPF_JEQ, call as u32, label, next);
            }
        }
        let unusual = self.load(NUMBER);
        next = unusual;
        for (&word, &bits) in bitmap.iter().rev() {
            self.jump(BPF_JSET, bits, usual, unusual);
            let test = self.emit(BPF_MISC | BPF_TXA, 0, [0, 0]);
            next = self.jump(BPF_JEQ, word, test, next);
        }
        // In running order: X = 1 << (number % 32), and A = number / 32.
        let steps = [
            (BPF_LD | BPF_W | BPF_ABS, NUMBER),
            (BPF_ALU | BPF_AND, 31),
            (BPF_MISC | BPF_TAX, 0),
            (BPF_LD | BPF_IMM, 1),
            (BPF_ALU | BPF_LSH | BPF_X, 0),
            (BPF_MISC | BPF_TAX, 0),
            (BPF_LD | BPF_W | BPF_ABS, NUMBER),
            (BPF_ALU | BPF_RSH, 5),
        ];
        let start = steps
            .into_iter()
            .rev()
            .fold(next, |_, (code, k)| self.emit(code, k, [0, 0]));
        self.jump(BPF_JEQ, architecture, start, otherwise);
        self.load(ARCHITECTURE);
        self.0.reverse();
        self.0
    }
}
