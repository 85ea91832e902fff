//! Small pieces of HTML. Each result is safe to put in a template with `|safe`.

use std::fmt::Display;

use kata_judge::internals::locale::Arguments;
use kata_judge::internals::render::{Text, Tone};
use kata_judge::internals::text::printable;
use kata_judge::internals::verdict::Verdict;

use super::{Locale, Localize};

/// Anyone's text, for an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// A message that is written in HTML, with its arguments escaped.
pub fn say_with(locale: Locale, name: &'static str, arguments: &Arguments) -> String {
    let values: Vec<String> = arguments
        .iter()
        .map(|(_, value)| escape(&value.to_string()))
        .collect();
    let mut escaped: Vec<(&str, &dyn Display)> = Vec::new();
    for ((placeholder, _), value) in arguments.iter().zip(&values) {
        escaped.push((placeholder, value));
    }
    locale.say_with(name, &escaped)
}

/// HTML with its control characters spelled out, which a template's own escaping lets through. A `<textarea>`
/// keeps them, since what it holds is sent again as code.
pub fn without_controls(html: &str) -> String {
    let spelled = |html: &str| printable(&html.replace("\r\n", "\n"));
    let (mut shown, mut rest) = (String::new(), html);
    while let Some(start) = rest.find("<textarea") {
        let end = rest[start..]
            .find("</textarea>")
            .map_or(rest.len(), |length| start + length);
        shown += &spelled(&rest[..start]);
        shown += &rest[start..end];
        rest = &rest[end..];
    }
    shown + &spelled(rest)
}

/// The stylesheet's class for a tone.
pub fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Strong => "strong",
        Tone::Faint => "faint",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Warning => "warning",
        Tone::Expected => "expected",
        Tone::Actual => "actual",
    }
}

/// What a terminal would show, such as a diff, as a `<pre>`.
pub fn text(text: &Text) -> String {
    let span = |(tone, text): &(Tone, String)| match tone {
        Tone::Plain => escape(text),
        _ => format!("<span class=\"{}\">{}</span>", class(*tone), escape(text)),
    };
    let lines: Vec<String> = text
        .lines
        .iter()
        .map(|line| line.spans().iter().map(span).collect())
        .collect();
    format!("<pre class=\"terminal\">{}</pre>", lines.join("\n"))
}

/// A verdict as a colored badge.
pub fn verdict(verdict: Verdict, locale: Locale) -> String {
    format!(
        "<span class=\"badge {}\">{}</span>",
        class(Tone::of(verdict)),
        locale.verdict(verdict)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_keeps_its_own_tags_and_escapes_those_of_an_argument() {
        let html = super::say_with(
            Locale::English,
            "form.file-dropped-html",
            &[("file", &"<b>&.py")],
        );
        assert_eq!(
            html,
            "This file was not kept: <code>&lt;b&gt;&amp;.py</code>."
        );
    }

    #[test]
    fn only_code_that_will_be_sent_again_keeps_its_control_characters() {
        let html = without_controls("<p>\x1b</p>\r\n<textarea>\x0c\r\n</textarea>\u{202e}");
        assert_eq!(
            html,
            "<p>\\u{1b}</p>\n<textarea>\x0c\r\n</textarea>\\u{202e}"
        );
    }
}
