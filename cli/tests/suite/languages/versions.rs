//! What one edition or version of a language only warns of is accepted under every one.

use crate::fixture::{Contest, assert_verdict, has_language};

fn forty_two() -> Contest {
    Contest::with_kata(
        "stdio",
        "[limits]\ntime = '5s'\n[[case]]\nname = 'c'\ninput = ''\nexpect = '42'\n",
    )
}

#[test]
fn rust_with_a_denied_lint_or_in_edition_2021() {
    let lint = "static mut ALL: Vec<i32> = Vec::new();\nfn main() { unsafe { ALL.push(42); println!(\"{}\", ALL[0]) } }";
    assert_verdict(&forty_two().judge("ana.rs", lint), "accepted");
    let older = "extern \"C\" { fn abs(n: i32) -> i32; }\n\
        pub fn double(n: i64) -> i64 { let gen = unsafe { abs(-2) }; i64::from(gen) * n }";
    assert_verdict(&Contest::doubling(1, "").judge("ana.rs", older), "accepted");
    // The errors are those of edition 2024, which has let chains.
    let entry = forty_two().judge(
        "ana.rs",
        "fn main() { if let Some(n) = Some(1) && n > 0 { missing() } }",
    );
    super::assert_fails(&entry, "compile-error", "missing");
    assert!(!entry["message"].to_string().contains("2024"), "{entry:#}");
}

#[test]
fn c_that_newer_compilers_refuse() {
    if has_language("c") {
        let source = "int f(int x) { if (x) return; return 1; }\nvoid g(x) { return 0; }\nmain() { puts(\"42\"); }";
        assert_verdict(&forty_two().judge("ana.c", source), "accepted");
    }
}

#[test]
fn cpp_with_a_warning_that_is_an_error_by_default() {
    if has_language("cpp") {
        let table = "int table[] = {42, 1e9};\nlong long double_(long long n) { register long long m = 2 * n; return m; }\n";
        assert_verdict(
            &Contest::doubling(1, "").judge("ana.cpp", table),
            "accepted",
        );
        let program =
            format!("#include <cstdio>\n{table}int main() {{ std::printf(\"%d\", table[0]); }}");
        assert_verdict(&forty_two().judge("ana.cpp", &program), "accepted");
        super::assert_fails(
            &forty_two().judge("ana.cpp", program + "int n = missing;"),
            "compile-error",
            "missing",
        );
    }
}

#[test]
fn kotlin_with_what_was_deprecated_since() {
    if has_language("kotlin") {
        for header in ["", "@file:Suppress(\"UNUSED\")\npackage a\n"] {
            let source = format!("{header}fun main() = println(\"42\".toUpperCase())");
            assert_verdict(&forty_two().judge("ana.kt", source), "accepted");
        }
    }
}
