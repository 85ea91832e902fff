//! All that the judge says in a stub, in each locale.

use crate::locale::Locale;

/// A sentence that holds a name, a type or a call.
type WithCode = fn(&str) -> String;

pub struct Sentences {
    // These three stand inside string literals, so they hold no quote, backslash or brace.
    /// Node's `failures.cjs` lists this one in each locale, and never takes it for an `Err`.
    pub unwritten: &'static str,
    pub read_and_print: &'static str,
    pub print_the_answer_to: &'static str,

    pub flush_each_line: &'static str,
    pub flushes: WithCode,
    pub change_in_place: WithCode,
    pub supplied_types: &'static str,
    pub public_fields: &'static str,

    pub throw_anything: &'static str,
    pub throw_with_message: &'static str,
    pub throw_in_java: fn(class: &str, ty: &str) -> String,
    pub throw_in_kotlin: WithCode,
    pub throw_in_csharp: WithCode,
    pub throw_in_cpp: WithCode,
    pub throw_in_node: &'static str,
    pub throw_with_cause: WithCode,
    pub raise: &'static str,
    pub raise_with_error: WithCode,

    pub unsigned_long: WithCode,
    pub wide_integer: &'static str,
    pub absent_is_null: &'static str,
    pub tuple_is_list: &'static str,
    pub code_point: &'static str,
    pub return_text: &'static str,
    pub return_object: &'static str,
}

impl Sentences {
    pub fn of(locale: Locale) -> &'static Self {
        match locale {
            Locale::English => &ENGLISH,
            Locale::Portuguese => &PORTUGUESE,
        }
    }
}

static ENGLISH: Sentences = Sentences {
    unwritten: "not written yet",
    read_and_print: "read standard input, and print the answer",
    print_the_answer_to: "print the answer to",

    flush_each_line: "Read a line at a time, and flush each line that you print, or the reply never comes.",
    flushes: |call| format!("This flushes: {call}"),
    change_in_place: |name| format!("Change `{name}` in place."),
    supplied_types: "The judge supplies these types.",
    public_fields: "Their fields are public.",

    throw_anything: "For an error, throw an exception.",
    throw_with_message: "For an error, throw an exception with it as the message.",
    throw_in_java: |class, ty| format!("For an error, throw new {class}({ty} value)."),
    throw_in_kotlin: |class| format!("For an error, throw {class}(value)."),
    throw_in_csharp: |class| format!("For an error, throw new {class}(error)."),
    throw_in_cpp: |ty| format!("For an error, throw {ty}{{...}}."),
    throw_in_node: "For an error, throw new Error(message).",
    throw_with_cause: |ty| {
        format!("For an error, throw new Error(message, {{ cause }}), with cause: {ty}.")
    },
    raise: "For an error, raise ValueError().",
    raise_with_error: |ty| format!("For an error, raise ValueError(error), with error: {ty}."),

    unsigned_long: |long| format!("A u64 is a {long}, read as unsigned."),
    wide_integer: "A 64-bit integer is a number, or a bigint once it is past 2^53. BigInt(n) takes both.",
    absent_is_null: "An absent value is null.",
    tuple_is_list: "A tuple is a List of its items.",
    code_point: "A character is its Unicode code point.",
    return_text: "Return a literal, a static buffer or memory from malloc.",
    return_object: "Return memory from malloc.",
};

static PORTUGUESE: Sentences = Sentences {
    unwritten: "ainda falta escrever",
    read_and_print: "leia a entrada e imprima a resposta",
    print_the_answer_to: "imprima a resposta para",

    flush_each_line: "Leia uma linha por vez, e dê flush em cada linha que imprimir, ou a resposta nunca chega.",
    flushes: |call| format!("Isto dá flush: {call}"),
    change_in_place: |name| format!("Altere `{name}` no lugar."),
    supplied_types: "O juiz fornece estes tipos.",
    public_fields: "Os campos são públicos.",

    throw_anything: "Em caso de erro, lance uma exceção.",
    throw_with_message: "Em caso de erro, lance uma exceção que o tenha como mensagem.",
    throw_in_java: |class, ty| format!("Em caso de erro, lance new {class}({ty} valor)."),
    throw_in_kotlin: |class| format!("Em caso de erro, lance {class}(valor)."),
    throw_in_csharp: |class| format!("Em caso de erro, lance new {class}(erro)."),
    throw_in_cpp: |ty| format!("Em caso de erro, lance {ty}{{...}}."),
    throw_in_node: "Em caso de erro, lance new Error(mensagem).",
    throw_with_cause: |ty| {
        format!("Em caso de erro, lance new Error(mensagem, {{ cause }}), com cause: {ty}.")
    },
    raise: "Em caso de erro, lance ValueError().",
    raise_with_error: |ty| format!("Em caso de erro, lance ValueError(erro), com erro: {ty}."),

    unsigned_long: |long| format!("Um u64 é um {long}, lido sem sinal."),
    wide_integer: "Um inteiro de 64 bits é um number, ou um bigint se passar de 2^53. BigInt(n) aceita os dois.",
    absent_is_null: "Um valor ausente é null.",
    tuple_is_list: "Uma tupla é uma List com os seus itens.",
    code_point: "Um caractere é o seu código Unicode.",
    return_text: "Devolva um literal, um buffer estático ou memória de malloc.",
    return_object: "Devolva memória de malloc.",
};
