//! The comparison of a program's output, and its diff.
#![no_main]

use kata_judge::internals::compare::{Rules, tokens};
use kata_judge::internals::locale::Locale::English;
use kata_judge::internals::render::diff;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [flags, texts @ ..] = input else { return };
    let rules = Rules {
        absolute: (flags & 1 != 0).then_some(0.5),
        relative: (flags & 2 != 0).then_some(0.01),
        case_sensitive: flags & 4 != 0,
        space_change_sensitive: flags & 8 != 0,
        unordered: false,
    };
    let (expected, actual) =
        texts.split_at(texts.iter().position(|&byte| byte == b'|').unwrap_or(0));
    let actual = actual.get(1..).unwrap_or_default();
    assert_eq!(tokens::first_difference(&rules, actual, actual), None);
    let [expected_text, actual_text] = [expected, actual].map(String::from_utf8_lossy);
    if tokens::first_difference(&rules, expected, actual).is_some() && expected_text != actual_text
    {
        let diff = diff::output(&rules, &expected_text, &actual_text, English).plain();
        assert!(
            diff.contains("yours\n") && !diff.contains(|c: char| c.is_control() && c != '\n'),
            "{diff}"
        );
    }
});
