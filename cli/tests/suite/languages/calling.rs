//! The judge calls whatever the language itself would let a caller call.

use crate::fixture::{Contest, assert_verdict, has_language};

/// An object that holds `start` items at first.
fn pile() -> Contest {
    let interface = "pub struct Pile;\nimpl Pile { pub fn new(start: i32) -> Pile;\n\
        pub fn add(&mut self, value: i32);\npub fn len(&self) -> i32;\npub fn clear(&mut self); }";
    let case = "[limits]\ntime = '5s'\n[[case]]\nname = 'c'\ninput = { start = 2 }\nsteps = [\n\
        { call = 'add', input = { value = 7 } }, { call = 'len', expect = 3 },\n\
        { call = 'clear' }, { call = 'len', expect = 0 }]";
    Contest::with_kata(interface, case)
}

/// Three functions that each give `a - b`, so that one build tries three forms.
fn differences() -> Contest {
    let names = ["first", "second", "third"];
    let interface = names.map(|name| format!("pub fn {name}(a: i32, b: i32) -> i32;\n"));
    let cases = names.map(|name| {
        format!(
            "[[case]]\nname = '{name}'\ncall = '{name}'\ninput = {{ a = 9, b = 2 }}\nexpect = 7\n"
        )
    });
    Contest::with_kata(
        &interface.concat(),
        &format!("[limits]\ntime = '5s'\n{}", cases.concat()),
    )
}

#[track_caller]
fn assert_called(extension: &str, piles: &[&str], functions: &[&str]) {
    if has_language(extension) {
        for (contest, sources) in [(pile(), piles), (differences(), functions)] {
            for source in sources {
                let entry = contest.judge(&format!("ana.{extension}"), source);
                assert_eq!(entry["verdict"], "accepted", "{source}\n{entry:#}");
            }
        }
    }
}

#[test]
fn in_python() {
    let handed_on = "class Pile:\n def __init__(self, start, *more, kind=list):\n  self.items = kind(range(start))\n  \
        self.add = self.items.append\n def __getattr__(self, name): return getattr(self.items, name)\n \
        def len(self, extra=0): return len(self.items) + extra";
    let factory = "class Stack(list):\n add = list.append\n len = list.__len__\ndef Pile(start): return Stack(range(start))";
    let all_static = "items = []\nclass Pile:\n def __init__(self, start): items[:] = range(start)\n \
        @staticmethod\n def add(value): items.append(value)\n @classmethod\n def len(cls): return len(items)\n \
        @staticmethod\n def clear(): items.clear()";
    let functions = "from operator import sub as first\nsecond = lambda *n: n[0] - n[1]\n\
        class Base:\n def third(self, a, b, c=0): return a - b\nclass Solution(Base): pass";
    assert_called("py", &[handed_on, factory, all_static], &[functions]);
    if has_language("python") {
        let entry = pile().judge("ana.py", "class Pile:\n def __init__(self, start): pass");
        super::assert_fails(
            &entry["cases"][0],
            "runtime-error",
            "`add` is not written yet",
        );
    }
}

#[test]
fn in_go() {
    let promoted = "package a\nimport \"sort\"\ntype inner struct{ sort.IntSlice }\ntype outer struct {\n*inner `json:\"-\"`\n}\n\
        type Pile struct {\nouter\nClear func()\n}\n\
        func (i *inner) add(values ...int) { i.IntSlice = append(i.IntSlice, values...) }\n\
        func NewPile(start int, options ...string) *Pile { i := &inner{make([]int, start)}\n\
        return &Pile{outer{i}, func() { i.IntSlice = nil }} }";
    let generic = "package a\ntype Pile[T any] struct{ items []T }\nfunc New(start int) Pile[int] { return Pile[int]{make([]int, start)} }\n\
        func (p *Pile[T]) Add(value T) { p.items = append(p.items, value) }\nfunc (p Pile[T]) Len() int { return len(p.items) }\n\
        func (p *Pile[T]) Clear() { p.items = nil }";
    let two_kinds = "package a\ntype Pile interface { Add(int); Len() int; Clear() }\n\
        type none struct{}\nfunc (none) Add(int) {}\nfunc (none) Len() int { return 0 }\nfunc (none) Clear() {}\n\
        type some int\nfunc (s *some) Add(int) { *s++ }\nfunc (s *some) Len() int { return int(*s) }\nfunc (s *some) Clear() { *s = 0 }\n\
        func NewPile(start int) Pile { s := some(start); return &s }";
    let functions = "package a\nfunc First(n ...int) int { return n[0] - n[1] }\n\
        func Second(a, b int, more ...int) int { return a - b + len(more) }\nfunc Third[T int | int64](a, b T) T { return a - b }";
    assert_called("go", &[promoted, generic, two_kinds], &[functions]);
}

#[test]
fn in_java() {
    let pile = "interface Sized { int size(); default int len() { return size(); } }\n\
        class Pile extends java.util.ArrayList<Integer> implements Sized {\n\
        Pile(int start, String... options) { while (size() < start) add(0); }\nvoid clear(int from) {} }";
    let functions = "interface Base { default int first(int a, int b) { return a - b; } }\n\
        class Solution implements Base { Solution(int... unused) {}\nint second(int... n) { return n[0] - n[1]; }\n\
        static int third(int a, int b, long... more) { return a - b + more.length; } }";
    assert_called("java", &[pile], &[functions]);
}

#[test]
fn in_groovy() {
    let pile = "trait Sized { int len() { items.size() } }\nclass Pile implements Sized { @Delegate List<Integer> items = []\n\
        Pile(int start, int value = 0) { start.times { items << value } } }";
    let functions = "def first(a, b, c = 0) { a - b + c }\ndef second(int... n) { n[0] - n[1] }\ndef third(a, b, Object... more) { a - b }";
    assert_called("groovy", &[pile], &[functions]);
}

#[test]
fn in_kotlin() {
    let pile = "interface Adds { fun add(value: Int, times: Int = 1) }\n\
        open class Base(val items: MutableList<Int>) { val len get() = items.size }\n\
        class Pile(start: Int, items: MutableList<Int> = MutableList(start) { 0 }) : Base(items), Adds {\n\
        override fun add(value: Int, times: Int) = repeat(times) { items += value } }\n\
        fun Pile.clear(keep: Int = 0, mark: String = \"\") { while (items.size > keep + mark.length) items.removeAt(0) }";
    let factory = "class Stack(var len: Int) { fun add(vararg values: Int) { len += values.size }\nfun clear() { len = 0 } }\n\
        fun Pile(start: Int) = Stack(start)";
    let functions = "fun Int.first(b: Int = 0, c: Int = 1) = (this - b) * c\n\
        fun second(a: Int, b: Int = 0, vararg more: Int, c: Long = 1) = (a - b + more.size) * c\n\
        interface Base { fun third(a: Int, b: Int, c: Int = 1) = (a - b) * c }\n\
        class Solution : Base { constructor(unused: Int = 0) }\nclass Helper { fun second(a: Int, b: Int) = 0 }";
    assert_called("kt", &[pile, factory], &[functions]);
}

#[test]
fn in_csharp() {
    let library = "class Pile : List<int> { public Pile(int start, params string[] options) : base(new int[start]) {} }\n\
        static class More { public static int Len(this Pile pile, int extra = 0) => pile.Count + extra; }";
    let hidden = "interface IPile { int Count { get; set; } void Clear() => Count = 0; int Len(); }\n\
        class Base { public void Add(int value) {} }\nclass Pile(int start) : Base, IPile { public int Count { get; set; } = start;\n\
        public new void Add(int value) => Count++; int IPile.Len() => Count; }";
    let functions = "class Solution(int scale = 1) { public int First(params int[] n) => (n[0] - n[1]) * scale;\n\
        public static int Second(int a, int b, params long[] more) => a - b + more.Length; }\n\
        class Base { public virtual int Third(int a, int b) => 0; }\nclass Own : Base { public override int Third(int a, int b) => a - b; }";
    assert_called("cs", &[library, hidden], &[functions]);
}

#[test]
fn a_csharp_argument_gets_the_defaults_of_its_constructor() {
    if has_language("csharp") {
        let case = "[limits]\ntime = '5s'\n[[case]]\nname = 'c'\ninput = { item = { value = 3 } }\nexpect = 6";
        let contest = Contest::with_kata(
            "pub struct Item { pub value: i32 }\npub fn worth(item: Item) -> i32;",
            case,
        );
        let source = "record Item(int Value, int Count = 2);\nclass Solution { int Worth(Item item) => item.Value * item.Count; }";
        assert_verdict(&contest.judge("ana.cs", source), "accepted");
    }
}

#[test]
fn in_cpp() {
    let pile = "#include <vector>\nstruct Pile : std::vector<int> { Pile(int start, int value = 0) : vector(start, value) {}\n\
        template <class... T> void add(T... values) { (push_back(values), ...); }\nint len() const & noexcept { return size(); } };";
    let free = "auto first = [](long a, long b) { return a - b; };\nauto second(auto a, auto b) { return a - b; }\n\
        long third(long a, long b, long c) { return a - b + c; }\nlong third(long a, long b) { return third(a, b, 0); }";
    let members = "struct Base { static int first(int a, int b, ...) { return a - b; } };\nstruct Solution final : Base {\n\
        int second(int a, int b, int c = 0) { return a - b + c; }\nint second(int a) { return a; }\n\
        auto third(auto a, auto b) { return a - b; } };";
    assert_called("cpp", &[pile], &[free, members]);
}

#[test]
fn in_c() {
    let functions = "int first(int a, int b, ...) { return a - b; }\nstatic inline int second(int a, int b) { return a - b; }\n\
        int third(int a, int b) { return second(a, b); }";
    assert_called("c", &[], &[functions]);
}

#[test]
fn in_rust() {
    let pile = "pub struct Pile(Vec<i32>);\npub trait Stack { fn new(start: i32) -> Self; fn add(&mut self, value: i32);\n\
        fn len(&self) -> i32; }\nimpl Stack for Pile { fn new(start: i32) -> Self { Self((0..start).collect()) }\n\
        fn add(&mut self, value: i32) { self.push(value) }\nfn len(&self) -> i32 { self.0.len() as i32 } }\n\
        impl std::ops::Deref for Pile { type Target = Vec<i32>; fn deref(&self) -> &Vec<i32> { &self.0 } }\n\
        impl std::ops::DerefMut for Pile { fn deref_mut(&mut self) -> &mut Vec<i32> { &mut self.0 } }";
    let functions = "pub fn first<T: std::ops::Sub<Output = T>>(a: T, b: T) -> T { a - b }\npub use first as second;\n\
        pub const third: fn(i32, i32) -> i32 = |a, b| a - b;";
    assert_called("rs", &[pile], &[functions]);
    let unfinished = pile
        .split("impl std::ops::Deref")
        .next()
        .unwrap()
        .replace("self.push", "self.0.push");
    super::assert_fails(
        &self::pile().judge("ana.rs", unfinished)["cases"][0],
        "runtime-error",
        "`clear` is not written yet",
    );
}

#[test]
fn in_javascript() {
    let pile = "class Pile extends Set { constructor(start, ...more) { super(Array(start).keys()); }\nlen = (extra = 0) => this.size + extra; }";
    let functions = "const first = (...n) => n[0] - n[1];\nfunction second(a, b, c = 0) { return a - b + c; }\n\
        class Base { third(a, b) { return a - b; } }\nclass Solution extends Base {}";
    assert_called("js", &[pile], &[functions]);
}

#[test]
fn a_go_types_own_method_comes_before_a_promoted_one() {
    let pile = "package a\ntype base struct{ n int }\nfunc (b *base) Add(any) { panic(0) }\nfunc (b base) Len() int { return b.n }\n\
        type Pile struct{ base }\nfunc New(start int) *Pile { return &Pile{base{start}} }\n\
        func (p *Pile) add(int) { p.n++ }\nfunc (p *Pile) clear() { p.n = 0 }";
    assert_called("go", &[pile], &[]);
}

#[test]
fn a_kotlin_parameter_without_a_default_is_never_left_out() {
    let functions = "fun first(a: Int, b: Int, k: Int, m: Int = 0) = k\nprivate fun first(a: Int, b: Int) = a - b\n\
        fun second(a: Int, b: Int, k: IntArray, m: Int = 0) = m\nprivate fun second(a: Int, b: Int) = a - b\n\
        fun third(a: Int, b: Int, c: Long = 0, d: Double = 0.0, e: Int = 0, f: Int = 0, g: Int = 0, h: Int = 1) = (a - b) * h";
    assert_called("kt", &[], &[functions]);
    if has_language("kotlin") {
        let entry = differences().judge(
            "ana.kt",
            "fun first(a: Int, b: Int, k: Int, m: Int = 0) = a - b",
        );
        super::assert_fails(&entry, "compile-error", "wrong signature");
        let entry = pile().judge(
            "ana.kt",
            "class Pile(start: Int, k: Int, m: Int = 0) { fun len() = 0 }",
        );
        super::assert_fails(&entry, "compile-error", "wrong signature");
    }
}

#[test]
fn an_exact_java_method_comes_before_a_public_one_with_variable_arguments() {
    let functions = "class Solution { public int first(int... n) { return 0; }\nint first(int a, int b) { return a - b; }\n\
        int second(int a, int b) { return a - b; }\nint third(int a, int b) { return a - b; } }";
    assert_called("java", &[], &[functions]);
}

#[test]
fn a_cpp_overload_that_cannot_take_the_arguments_is_passed_over() {
    let pile = "struct Node;\nstruct Pile { int n; Pile(int start) : n(start) {}\nvoid add(Node *) {}\n\
        void add(int, int times = 1) { n += times; }\nint len() { return n; }\nvoid clear() { n = 0; } };";
    let functions = "int first(char *, char *) { return 0; }\nint first(int a, int b, int c = 0) { return a - b + c; }\n\
        int second(int a, int b) { return a - b; }\nint third(int a, int b) { return a - b; }";
    assert_called("cpp", &[pile], &[functions]);
}

#[test]
fn a_field_of_a_javascript_solution_may_be_the_function() {
    let functions = "class Solution { first = (a, b) => a - b; second = this.first; third(a, b) { return a - b; } }";
    assert_called("js", &[], &[functions]);
}

#[test]
fn rust_calls_an_inherited_method_while_another_is_not_written() {
    let source = "pub struct Pile(Count);\npub struct Count(i32);\n#[cfg(test)]\npub trait Probe {}\n\
        impl Pile { pub fn new(start: i32) -> Self { Self(Count(start)) } }\n\
        impl std::ops::Deref for Pile { type Target = Vec<i32>; fn deref(&self) -> &Vec<i32> { Box::leak(vec![0; self.0.0 as usize].into()) } }";
    let interface = "pub struct Pile;\nimpl Pile { pub fn new(start: i32) -> Pile;\npub fn len(&self) -> usize;\n\
        pub fn pop(&mut self) -> Option<i32>;\npub fn peek(&self) -> Option<i32>; }";
    let case = |call: &str| {
        format!(
            "[[case]]\nname = '{call}'\ninput = {{ start = 2 }}\nsteps = [{{ call = '{call}', expect = 2 }}]\n"
        )
    };
    let entry = Contest::with_kata(interface, &["len", "pop", "peek"].map(case).concat())
        .judge("ana.rs", source);
    assert_verdict(&entry["cases"][0], "accepted");
    super::assert_fails(
        &entry["cases"][1],
        "runtime-error",
        "`pop` is not written yet",
    );
    super::assert_fails(
        &entry["cases"][2],
        "runtime-error",
        "`peek` is not written yet",
    );
}
