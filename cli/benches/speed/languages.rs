//! A save beside the bare toolchain, in the languages of this table.

use kata_judge::internals::cache::Cache;
use kata_judge::internals::language;

use crate::cases::function_kata;
use crate::workbench::{Workbench, ratio};

struct Row {
    id: &'static str,
    /// The function, and a `main` that prints its 50 answers. The judge does not run that.
    source: &'static str,
    /// The line that a save adds.
    edit: &'static str,
    baseline: &'static str,
    /// Scripts, in which `$tool` is the program that the judge has chosen. The first runs once.
    set_up: &'static str,
    build_and_run: &'static str,
}

const JAVASCRIPT: Row = Row {
    id: "javascript",
    source: "function twice(n) { return 2 * n; }
        if (require.main === module) for (let n = 0; n < 50; n++) console.log(twice(n));\n",
    edit: "// $$",
    baseline: "`node`",
    set_up: "",
    build_and_run: r#""$tool" twice.js"#,
};

const ROWS: [Row; 5] = [
    JAVASCRIPT,
    Row {
        id: "typescript",
        source: "function twice(n: number): number { return 2 * n; }
            if (require.main === module) for (let n = 0; n < 50; n++) console.log(twice(n));\n",
        build_and_run: r#""$tool" twice.ts"#,
        ..JAVASCRIPT
    },
    Row {
        id: "go",
        source: "package main\nimport \"fmt\"\nfunc Twice(n int64) int64 { return 2 * n }
            func main() { for n := range int64(50) { fmt.Println(Twice(n)) } }\n",
        // After a mere comment, `go run` would reuse the program that it has linked.
        edit: "func init() { print($$) }",
        baseline: "`go run`",
        set_up: "",
        build_and_run: r#""$tool" run twice.go"#,
    },
    Row {
        id: "cpp",
        source: "#include <iostream>\nlong long twice(long long n) { return 2 * n; }
            int main() { for (int n = 0; n < 50; n++) std::cout << twice(n) << '\\n'; }\n",
        edit: "// $$",
        baseline: "`c++ -O2`",
        set_up: "",
        build_and_run: r#""$tool" -std=c++20 -O2 -o plain twice.cpp; ./plain"#,
    },
    Row {
        id: "csharp",
        source: "class Solution { static long Twice(long n) => 2 * n;
            static void Main() { for (var n = 0; n < 50; n++) System.Console.WriteLine(Twice(n)); } }\n",
        edit: "// $$",
        baseline: "`csc` and `dotnet`",
        set_up: r#"newest() { ls -d "${tool%/*}/$1"/* | sort -V | tail -n 1; }
            ln -s "$(newest sdk)/Roslyn/bincore" roslyn
            cp roslyn/csc.runtimeconfig.json plain.runtimeconfig.json
            printf -- '-r:"%s"\n' "$(newest packs/Microsoft.NETCore.App.Ref)"/ref/*/*.dll > references.rsp"#,
        build_and_run: r#""$tool" roslyn/csc.dll -nologo -optimize @references.rsp -out:plain.dll twice.cs
            "$tool" plain.dll"#,
    },
];

pub fn saves() {
    let bench = Workbench::new();
    function_kata(&bench, 50);
    let cache = Cache::at(bench.path("cache"));
    for row in ROWS {
        let language = language::by_name(row.id).expect("a language");
        let (name, file) = (
            language.description().name,
            format!("twice.{}", language.extension()),
        );
        bench.write(&file, row.source);
        let judge = format!("kata judge f50 {file}");
        if !bench.has(name, &format!("{judge} | grep accepted")) {
            continue;
        }
        let tool = &language.toolchain(&cache).expect("a toolchain").program;
        let with_tool = |script| format!("tool='{}'\n{script}", tool.display());
        bench.output(&with_tool(row.set_up));
        let saved = |script: &str| format!("echo \"{}\" >> {file}; {script}", row.edit);
        let [ours, bare] =
            bench.medians(15, [&saved(&judge), &saved(&with_tool(row.build_and_run))]);
        ratio(
            &format!("save to verdict, {name}"),
            ours,
            (row.baseline, bare),
            Some(1.2),
        );
    }
}
