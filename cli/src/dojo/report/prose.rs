//! The post's Markdown, with each sentence beside its translation.

use jiff::civil::Date;
use kata_judge::internals::kata::GENERATED;
use kata_judge::internals::language;
use kata_judge::internals::render::call;
use kata_judge::internals::report::GroupReport;
use kata_judge::internals::score::Score;
use kata_judge::internals::verdict::Verdict;

use super::blocks::{Blocks, fact, list, rows, test_name, under};
use super::findings::Grades;
use super::links::Link;
use super::timeline::timeline;
use crate::contest::ranking::graded::{GradedEntry, Ineligible};
use crate::contest::ranking::wording;
use crate::dojo::code;
use crate::dojo::evening::Evening;
use crate::dojo::event::{Light, Topic};
use crate::site::markdown::{escape, fence};
use crate::site::{Locale, Localize};

pub struct PostText<'a> {
    pub locale: Locale,
    pub evening: &'a Evening,
    /// The name of the dojo's folder.
    pub folder: &'a str,
    /// `None` without a kata.
    pub findings: Option<&'a Grades>,
    pub links: &'a [Link],
    pub next: Option<Date>,
}

impl PostText<'_> {
    pub fn title(&self) -> String {
        let date = self.locale.date(self.evening.setup.date);
        format!("{}: {} ({date})", self.locale.pick("Coding dojo", "Dojo de programação"), self.problem())
    }

    fn problem(&self) -> &str {
        self.findings.map_or(&self.evening.setup.title, |findings| findings.kata.title_in(self.locale))
    }

    pub fn markdown(&self) -> String {
        let say = |english, portuguese| self.locale.pick(english, portuguese);
        let blocks = [
            vec![format!("# {}", escape(&self.title())), self.facts()],
            under(say("## Where we got to", "## Até onde chegamos"), self.state()),
            under(say("## The code", "## O código"), self.code()),
            under(say("## The community's solutions", "## Soluções da comunidade"), self.community()),
            under(say("## Timeline", "## Linha do tempo"), timeline(self.evening, self.locale)),
            under(say("## Retrospective", "## Retrospectiva"), self.retrospective()),
            under(
                say("## Next dojo", "## Próximo dojo"),
                self.next.iter().map(|date| self.locale.date(*date)).collect(),
            ),
        ];
        let blocks = blocks.iter().flatten().filter(|block| !block.is_empty());
        blocks.map(|block| format!("{}\n", block.trim_end())).collect::<Vec<_>>().join("\n")
    }

    /// The date is in the title.
    fn facts(&self) -> String {
        let Evening { specialist, turns, test_command, .. } = self.evening;
        let fact = |english, portuguese, value: &str| fact(self.locale.pick(english, portuguese), value);
        let facts = [
            Some(fact("Problem", "Problema", self.problem())),
            self.evening.language_name().map(|name| fact("Language", "Linguagem", name)),
            test_command.as_ref().map(|command| fact("Test command", "Comando de teste", command)),
            specialist.as_ref().map(|name| fact("Specialist", "Especialista", name)),
            Some(fact("Who came", "Participantes", &turns.came.join(", "))),
        ];
        list(facts.into_iter().flatten())
    }

    fn light(&self) -> String {
        let say = |english, portuguese| self.locale.pick(english, portuguese);
        let light = match (self.evening.steps.light(), self.evening.ended) {
            (None, _) => say("No code was run.", "Nenhum código foi executado."),
            (Some(Light::Amber), _) if self.evening.test_command.is_some() => {
                say("The test command could not run.", "O comando de teste não pôde ser executado.")
            }
            (Some(Light::Green), true) => say("The evening ended on green.", "A noite terminou no verde."),
            (Some(Light::Red), true) => say("The evening ended on red.", "A noite terminou no vermelho."),
            (Some(Light::Amber), true) => {
                say("The evening ended with code that does not build.", "A noite terminou com código que não compila.")
            }
            (Some(Light::Green), false) => say("The last run was green.", "A última execução ficou no verde."),
            (Some(Light::Red), false) => say("The last run was red.", "A última execução ficou no vermelho."),
            (Some(Light::Amber), false) => say("The last code does not build.", "O último código não compila."),
        };
        if self.evening.ended {
            return light.to_owned();
        }
        let unfinished = say(
            "This evening is unfinished: it was interrupted, or is still going on.",
            "Esta noite está inacabada: foi interrompida ou ainda está em andamento.",
        );
        format!("{unfinished} {light}")
    }

    fn state(&self) -> Blocks {
        let say = |english, portuguese| self.locale.pick(english, portuguese);
        let light = self.light();
        let is_graded = |findings: &&Grades| findings.last_code.is_some() || self.evening.has_cases();
        let Some(findings) = self.findings.filter(is_graded) else {
            let why = if !self.evening.has_cases() {
                say("The only tests were the group's own.", "Os únicos testes foram os do próprio grupo.")
            } else {
                say("Its kata is no longer here to grade it.", "O kata não está mais aqui para avaliar o código.")
            };
            return vec![format!("{light} {why}")];
        };
        let groups = findings.groups();
        let (passing, rest): (Vec<_>, Vec<_>) = groups.iter().partition(|group| group.verdict == Verdict::Accepted);
        let (unjudged, missing): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|group| group.verdict == Verdict::NotJudged);
        let Score { passed, total, .. } = findings.on_public_cases();
        let score = match total {
            _ if total == 0 || !unjudged.is_empty() => String::new(),
            _ if passed == total => {
                say(" The code passes every public case.", " O código passa em todos os casos públicos.").to_owned()
            }
            _ => self.locale.pick(
                format!(" The code passes {passed} of the {total} public cases."),
                format!(" O código passa em {passed} dos {total} casos públicos."),
            ),
        };
        let each = |groups: Vec<_>| vec![list(groups.into_iter().map(|group| self.group(group, findings)))];
        [
            vec![format!("{light}{score}")],
            under(say("### Groups that pass", "### Grupos que passam"), each(passing)),
            under(say("### Rules still missing", "### Regras que ainda faltam"), each(missing)),
            under(
                say("### Not judged, for lack of a toolchain", "### Não julgados, por falta de compilador"),
                vec![list(unjudged.iter().map(|group| escape(findings.kata.group_name(&group.group.id, self.locale))))],
            ),
        ]
        .concat()
    }

    fn group(&self, report: &GroupReport, findings: &Grades) -> String {
        let kata = &findings.kata;
        let mut line = format!("**{}** ({})", escape(kata.group_name(&report.group.id, self.locale)), report.score);
        let Some(miss) = findings.first_miss(report) else { return line };
        if let Some((_, case)) = miss.name.split_once("::") {
            line += &format!(": {} {}.", self.locale.pick("fails at", "falha em"), test_name(case, self.locale));
        }
        if let Some(data) = miss.data.as_ref().filter(|_| &*miss.name == GENERATED)
            && let Ok(problem) = data.problem.read()
        {
            let step = &problem.steps(&kata.interface)[data.step];
            let input =
                if kata.interface.functions().is_empty() { step.input().brief(80) } else { call::brief(step, 80) };
            line += &format!(": {} {}.", self.locale.pick("fails at", "falha em"), escape(&input));
        }
        // A hint is taken to be in English, as README.md is. Without a translation it is left out.
        let hint = miss.data.as_ref().and_then(|data| data.hint.as_deref());
        let hint = hint.and_then(|hint| self.locale.pick(Some(hint), kata.translated_hint(&miss.name, self.locale)));
        line.extend(hint.map(|hint| format!(" {}", escape(hint))));
        line
    }

    fn code(&self) -> Blocks {
        let mut blocks = Vec::new();
        for (file, text) in code::sources(&self.evening.steps.code) {
            let extension = code::extension(file);
            let tag = language::by_extension(extension).map_or(extension, |language| language.id());
            blocks.extend(self.evening.test_command.as_ref().map(|_| format!("### {}", escape(file))));
            blocks.push(fence(text, if tag.chars().all(char::is_alphanumeric) { tag } else { "" }));
        }
        if let Some(report) = self.findings.and_then(|findings| findings.last_code.as_ref()) {
            let from = escape(&format!("dojos/{}/{}", self.folder, code::solution(report.language)));
            let to = escape(&format!("submissions/{}/", self.evening.setup.kata));
            blocks.push(self.locale.pick(
                format!("To take it further, copy {from} into {to} under your own name."),
                format!("Para continuar, copie {from} para {to} com o seu nome."),
            ));
        }
        blocks
    }

    fn community(&self) -> Blocks {
        let say = |english, portuguese| self.locale.pick(english, portuguese);
        let links = list(self.links.iter().map(|link| format!("[{}]({})", escape(&link.label), link.address)));
        let solutions = match self.findings.map(|findings| &findings.entries) {
            Some(Some(solutions)) => &solutions[..],
            Some(None) if self.findings.is_some_and(|findings| findings.kata.contest.is_none()) => {
                let secret = say(
                    "This kata's entries are not public for now.",
                    "As soluções deste kata não são públicas por enquanto.",
                );
                return vec![secret.to_owned(), links];
            }
            Some(None) => {
                let secret = say(
                    "The contest's entries stay secret until its results are due.",
                    "As soluções do concurso ficam em segredo até a data dos resultados.",
                );
                return vec![secret.to_owned(), links];
            }
            None => &[],
        };
        if solutions.is_empty() && links.is_empty() {
            return vec![say("None yet.", "Nenhuma ainda.").to_owned()];
        }
        let author = |solution: &GradedEntry| {
            let is_late = solution.ineligible == Some(Ineligible::Late);
            escape(&solution.name) + if is_late { say(" (late)", " (fora do prazo)") } else { "" }
        };
        let has_points = solutions.iter().any(|solution| solution.score.points.is_some());
        let score = if has_points { say("Score", "Pontos") } else { say("Cases passed", "Casos certos") };
        let head = [say("Author", "Autor"), say("Language", "Linguagem"), score, say("Verdict", "Veredito")];
        let public = self.findings.map_or(0, |findings| findings.on_public_cases().total);
        let scope = if public > 0 && solutions.iter().any(|solution| solution.score.total > public) {
            say(
                "These scores also count hidden or generated cases, so they differ from the group's above.",
                "Estes números contam também casos ocultos ou gerados, e por isso diferem dos do grupo, acima.",
            )
        } else {
            ""
        };
        let row = |solution: &GradedEntry| {
            let is_unjudged = solution.has(Verdict::NotJudged) || solution.has(Verdict::JudgeError);
            let score = if is_unjudged { "–".to_owned() } else { wording::score(solution.score, self.locale) };
            vec![author(solution), escape(solution.entry.language.name()), score, self.locale.verdict(solution.verdict)]
        };
        let code = |solution: &GradedEntry| {
            [format!("### {}", author(solution)), fence(&solution.entry.source, solution.entry.language.id())]
        };
        [rows(&head, solutions.iter().map(row)), scope.to_owned(), links]
            .into_iter()
            .chain(solutions.iter().filter(|solution| solution.verdict == Verdict::Accepted).flat_map(code))
            .collect()
    }

    fn retrospective(&self) -> Blocks {
        let say = |english, portuguese| self.locale.pick(english, portuguese);
        let notes = |topic| self.evening.notes(topic).iter().map(|note| escape(note));
        [
            under(say("### Positives", "### Pontos positivos"), vec![list(notes(Topic::Positive))]),
            under(say("### Negatives", "### Pontos negativos"), vec![list(notes(Topic::Negative))]),
            under(say("### The get-together", "### Pós-dojo"), notes(Topic::GetTogether).collect()),
        ]
        .concat()
    }
}
