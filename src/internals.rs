//! The one door through which the `kata` command reaches the library.
//!
//! None of this is stable: `kata-cli` pins this crate's exact version. List only what it uses, so
//! that the compiler can tell when the rest is dead.

pub mod build {
    pub use crate::build::{Program, build, health_check};
}

pub mod cache {
    pub use crate::cache::{Cache, Item, Key};
}

pub mod cause {
    pub use crate::cause::record::write_refusal;
    pub use crate::cause::{Cause, Failure, Found, Note, Place, Warning};
}
pub mod compare {
    pub use crate::compare::Rules;
    pub mod tokens {
        pub use crate::compare::tokens::first_difference;
    }
}

pub mod diagnostic {
    pub use crate::text::diagnostic::{Diagnostic, Place};
}

pub mod entry {
    pub use crate::entry::{
        Entry, EntryFile, Files, Flaw, Listing, MAX_BYTES, MAX_FILES, UngradableFile, check_size,
        find, is_left_behind, is_source, outside_katas, refuse_link,
    };
}

pub mod file {
    pub use crate::folder::file::{
        Encoding, checked_size, decode, decode_source, read_bounded, read_text,
    };
}

pub mod harness {
    pub use crate::harness::{Ending, main};
    pub mod editor {
        pub use crate::harness::editor::list_entries;
    }
}

pub mod interface {
    pub use crate::interface::{
        Body, Field, Fields, Function, Int, Interface, Kind, MAX_BYTES, Shape, TreeNode, Type,
    };
}

pub mod judge {
    pub use crate::judge::{
        Comparator, GeneratedCase, Goal, Judge, LimitsMet, Options, Plan, Stopwatch, Test,
        ToolKind, Trial, Until, idle_interface, own_tests, start_check, validator_job,
    };
    pub mod pool {
        pub use crate::judge::pool::{
            STACK, Task, both, cores, each, grade_all, grade_each, map, with_katas, with_stack,
        };
    }
    pub mod shrink {
        pub use crate::judge::shrink::{Step, shrink};
    }
    pub mod tools {
        pub use crate::judge::tools::{
            Checker, Generator, Oracle, OutputValidator, Ruling, Validator,
        };
    }
}

pub mod kata {
    pub use crate::kata::{
        Case, EXAMPLES, Expect, FORMAT, GENERATED, Kata, Level, Limits, Moment, Problem, RankKey,
        Sources, Step, StoredProblem, is_part, program_name, spellings, unanswered,
    };
}

pub mod language {
    pub use crate::language::{
        ALL, BuildDir, BuildError, Contract, Job, Language, Launch, OtherFiles, Role, SourceFile,
        StartUp, StubRequest, Unfit,
    };
    pub use crate::language::{all, all_extensions, by_extension, by_name, extensions, ids, named};
    pub use crate::language::{is_header, language_of};
    pub mod rust {
        pub use crate::language::rust::{Rust, build_crates, carried, runtime};
    }
    pub mod libraries {
        pub use crate::language::libraries::{FOLDER, names};
    }
    pub mod toolchain {
        pub use crate::language::toolchain::{candidates, on_path};
    }
    pub mod warm {
        pub use crate::language::warm::{HOST, Order, Reply};
    }
}

pub mod layout {
    pub use crate::folder::layout::*;
}

pub mod lexer {
    pub use crate::language::lexer::*;
}

pub mod locale {
    pub use crate::locale::{Arguments, Locale};
}

pub mod name {
    pub use crate::text::name::{
        MAX_AUTHOR_CHARS, RULE, fold, is_device, is_id, is_invisible, natural_order, nearest,
        suggest, to_id,
    };
}

pub mod process {
    pub use crate::process::{
        Bounds, Confinement, Exit, Guards, HAS_FILES, Machine, Process, Side, Stop, exposes,
    };
}

pub mod recipes {
    pub use crate::language::recipes::{FILE, open_contest};
}

pub mod render {
    pub use crate::render::notation::Notation;
    pub use crate::render::{Line, Text, Tone};
    pub mod call {
        pub use crate::render::call::{answer, brief, earlier, repeats, whole};
    }
    pub mod diff {
        pub use crate::render::diff::{output, values};
    }
    pub mod failure {
        pub use crate::render::failure::{
            answers, case_title, details, dialogue, heading, heading_in,
        };
    }
    pub mod summary {
        pub use crate::render::summary::{
            Graded, again, by_simplicity, confinement_warning, failures, scoreboard, seed_flag,
            warnings,
        };
    }
}

pub mod report {
    pub use crate::report::{CaseReport, EntryReport, GENERATED, GroupReport, OWN_TESTS};
}

pub mod root {
    pub use crate::folder::root::{LANGUAGE_FILE, Root, setting};
}

pub mod run {
    pub mod transcript {
        pub use crate::run::transcript::of;
    }
    pub mod frame {
        pub use crate::run::frame::{Parsed, UNFIT, parse};
    }
}

pub mod score {
    pub use crate::kata::Scale;
    pub use crate::report::Score;
}

pub mod start {
    pub use crate::start::{Stub, contest_language, default_language};
}

pub mod text {
    pub use crate::text::{
        clip, count, fence, is_unprintable, mentions, printable, size, with_slashes,
    };
}

pub mod value {
    pub use crate::value::{MAX_CHAIN, Real, Value};
    pub mod check {
        pub use crate::value::check::{Refusal, check};
        pub use crate::value::mismatch::Whole;
    }
    pub mod linked {
        pub use crate::value::linked::data;
    }
    pub mod tree {
        pub use crate::value::tree::children;
    }
    pub mod wire {
        pub use crate::value::wire::{DecodeError, decode, encode, text_of};
    }
}

pub mod verdict {
    pub use crate::verdict::{Fault, Verdict};
}

pub mod whole {
    pub use crate::folder::whole::{
        StagedFile, cannot, create, remove, rename, replace, replace_secret, sync_folder, tidy,
    };
}
