//! What TeX's commands stand for in running text. A table is a list of `name=text`.

const LETTERS: &str =
    "aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø ss=ß l=ł L=Ł i=i j=j th=þ TH=Þ dh=ð DH=Ð";
const SIGNS: &str = "ldots=… dots=… textellipsis=… degree=° textdegree=° texttimes=× lbrace={ rbrace=} lbrack=[ rbrack=] \
    textbackslash=\\ textasciitilde=~ textasciicircum=^ textunderscore=_ \
    textbar=| textless=< textgreater=> textquotesingle=' textquotedbl=\" textquoteleft=‘ textquoteright=’ lq=‘ rq=’ \
    textendash=– textemdash=— textbullet=• copyright=© textcopyright=© textregistered=® texttrademark=™ euro=€ \
    texteuro=€ pounds=£ S=§ P=¶ dag=† checkmark=✓ textvisiblespace=␣ LaTeX=LaTeX TeX=TeX og=« fg=» slash=/ \
    {={ }=} %=% $=$ &=& #=# _=_";
/// The mark that each puts on the next letter.
const ACCENTS: &str = "'=\u{301} `=\u{300} ^=\u{302} ~=\u{303} \"=\u{308} ==\u{304} .=\u{307} c=\u{327} v=\u{30c} \
    u=\u{306} H=\u{30b} r=\u{30a} k=\u{328}";
/// Commands that only steer the layout, and how many arguments each takes.
const LAYOUT: &str = "noindent=0 indent=0 centering=0 raggedright=0 raggedleft=0 tiny=0 scriptsize=0 footnotesize=0 \
    small=0 normalsize=0 large=0 Large=0 LARGE=0 huge=0 Huge=0 rm=0 sf=0 sc=0 normalfont=0 rmfamily=0 sffamily=0 \
    scshape=0 upshape=0 hline=0 toprule=0 midrule=0 bottomrule=0 cline=1 cmidrule=1 vspace=1 vfill=0 newpage=0 \
    noalign=1 addlinespace=0 endhead=0 endfirsthead=0 endfoot=0 endlastfoot=0 arraybackslash=0 strut=0 \
    clearpage=0 pagebreak=0 nopagebreak=0 relax=0 protect=0 fi=0 unskip=0 nobreak=0 allowbreak=0 sloppy=0 xspace=0 \
    phantom=1 hphantom=1 vphantom=1 setlength=2 addtolength=2 \
    setcounter=2 color=1 definecolor=3 rowcolor=1 cellcolor=1 usepackage=1 usetikzlibrary=1 tikzset=1 lstset=1 \
    documentclass=1 captionsetup=1 selectlanguage=1 rule=2 problemyamlname=0 -=0 /=0 !=0 @=0";
/// Commands that show their last argument, and how many come before it.
const WRAPPERS: &str = "text=0 textrm=0 textsf=0 textsc=0 textup=0 textnormal=0 underline=0 uline=0 mbox=0 hbox=0 \
    fbox=0 makebox=0 framebox=0 centerline=0 shortstack=0 makecell=0 subfloat=0 num=0 numprint=0 textcolor=1 \
    colorbox=1 parbox=1 raisebox=1 scalebox=1 rotatebox=1 resizebox=2 multirow=2 multicolumn=2";
const SPACES: [&str; 11] = [
    " ",
    ",",
    ";",
    ":",
    ">",
    "quad",
    "qquad",
    "enspace",
    "thinspace",
    "space",
    "hfill",
];
const SUPERSCRIPTS: [&str; 2] = [
    "0123456789+−()=abcdefghijklmnoprstuvwxyz∘′*",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾⁼ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ°′*",
];
const SUBSCRIPTS: [&str; 2] = [
    "0123456789+−()=aehijklmnoprstuvx",
    "₀₁₂₃₄₅₆₇₈₉₊₋₍₎₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
];

fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    table
        .split(' ')
        .find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
}

pub fn symbol(name: &str) -> Option<&'static str> {
    if SPACES.contains(&name) {
        Some(" ")
    } else {
        look_up(LETTERS, name).or(look_up(SIGNS, name))
    }
}

pub fn accent(name: &str) -> Option<&'static str> {
    look_up(ACCENTS, name)
}

pub fn layout(name: &str) -> Option<usize> {
    look_up(LAYOUT, name)?.parse().ok()
}

pub fn wrapper(name: &str) -> Option<usize> {
    look_up(WRAPPERS, name)?.parse().ok()
}

/// `text` after `^` or `_`: in small letters where Unicode has them all.
pub fn script(mark: char, text: &str) -> String {
    let [plain, small] = if mark == '^' {
        SUPERSCRIPTS
    } else {
        SUBSCRIPTS
    };
    let shrink = |c: char| {
        plain
            .chars()
            .zip(small.chars())
            .find(|&(from, _)| from == c)
            .map(|(_, to)| to)
    };
    match text.chars().map(shrink).collect() {
        Some(small) => small,
        None if text.chars().count() == 1 => format!("{mark}{text}"),
        None => format!("{mark}({text})"),
    }
}
