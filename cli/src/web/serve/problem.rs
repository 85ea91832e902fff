//! A request that is not granted, with its status and its reason in both languages.

use std::io;
use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::entry::MAX_BYTES;
use kata_judge::internals::text;

use super::log;
use crate::contest::author::MAX_CHARS;
use crate::contest::refusal::Refusal;
use crate::site::{Locale, Localize};

#[derive(Clone, Debug)]
pub struct Problem {
    pub status: StatusCode,
    english: String,
    portuguese: String,
    retry_after: Option<u64>,
    about_key: bool,
}

impl Problem {
    pub fn new(status: StatusCode, english: impl Into<String>, portuguese: impl Into<String>) -> Self {
        Self { status, english: english.into(), portuguese: portuguese.into(), retry_after: None, about_key: false }
    }

    pub fn about_key(self) -> Self {
        Self { about_key: true, ..self }
    }

    /// Whether the right key would have avoided it.
    pub fn is_about_key(&self) -> bool {
        self.about_key || self.status == StatusCode::FORBIDDEN
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is no such page.", "Esta página não existe.")
    }

    pub fn too_often(wait: Duration, english: &str, portuguese: &str) -> Self {
        let seconds = wait.as_secs() + 1;
        let english = format!("{english} Try again in {seconds} s.");
        let portuguese = format!("{portuguese} Tente de novo em {seconds} s.");
        Self { retry_after: Some(seconds), ..Self::new(StatusCode::TOO_MANY_REQUESTS, english, portuguese) }
    }

    pub fn disk_full() -> Self {
        Self::new(
            StatusCode::INSUFFICIENT_STORAGE,
            "The server has no room for more entries. Tell the organizer.",
            "O servidor não tem espaço para mais envios. Avise a organização.",
        )
    }

    pub fn reason(&self, locale: Locale) -> &str {
        locale.pick(&self.english, &self.portuguese)
    }

    /// `body` with this problem's status.
    pub fn with_body(&self, body: impl IntoResponse) -> Response {
        (self.status, self.retry_after.map(|seconds| [(RETRY_AFTER, seconds)]), body).into_response()
    }
}

/// The router gives it a body later, in the visitor's language.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Only the organizer learns the cause of a fault, since it may name private files.
impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        let error = match error.downcast::<Refusal>() {
            Ok(refusal) => return refusal.into(),
            Err(error) => error,
        };
        log::error(&error);
        match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => Self::disk_full(),
            _ => Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "The server failed. Try again, and tell the organizer if it goes on.",
                "O servidor falhou. Tente de novo e, se continuar assim, avise a organização.",
            ),
        }
    }
}

impl From<Diagnostic> for Problem {
    fn from(error: Diagnostic) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::WrongKey | Refusal::NameTaken => StatusCode::FORBIDDEN,
            Refusal::Early { .. } | Refusal::Late { .. } | Refusal::NameInUse => StatusCode::CONFLICT,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let mut english = match &refusal {
            // What to install, and where it was looked for, is the organizer's business.
            Refusal::NoToolchain { language, .. } => format!("this machine cannot judge {language}."),
            Refusal::Late { closed } => {
                format!("the entry is late: the contest closed on {}.", Locale::English.moment(closed))
            }
            refusal => format!("{refusal}."),
        };
        english[..1].make_ascii_uppercase();
        Self::new(status, english.replace('`', ""), portuguese(&refusal).replace('`', ""))
    }
}

fn portuguese(refusal: &Refusal) -> String {
    let time = |time| Locale::Portuguese.moment(time);
    match refusal {
        Refusal::BadName => format!(
            "Um nome tem até {MAX_CHARS} letras, dígitos, espaços e `. , ' - _ ( )`, e começa com letra ou dígito."
        ),
        Refusal::ReservedName => "Este nome é reservado, pois o Windows não aceita arquivos com ele.".to_owned(),
        Refusal::BadKey { min_chars, max_chars } => format!("Uma chave tem de {min_chars} a {max_chars} caracteres."),
        Refusal::WrongKey => "Este nome tem outra chave: use essa chave ou escolha outro nome.".to_owned(),
        Refusal::NameTaken => {
            "Este nome já tem uma solução: peça a chave à organização ou escolha outro nome.".to_owned()
        }
        Refusal::NameInUse => "Outra pessoa já usa este nome: escolha outro.".to_owned(),
        Refusal::Early { opens } => format!("Ainda é cedo: o concurso abre em {}.", time(opens)),
        Refusal::Late { closed } => format!("O envio chegou tarde: o prazo terminou em {}.", time(closed)),
        Refusal::InFuture => "A hora do envio está no futuro.".to_owned(),
        Refusal::UnknownLanguage { extensions } => {
            format!("Linguagem desconhecida: o nome do arquivo deve terminar em {extensions}.")
        }
        Refusal::BarredLanguage { language, allowed } => {
            format!("A linguagem {language} não é permitida neste concurso, que aceita {}.", allowed.join(", "))
        }
        Refusal::UnfitLanguage { language, why } => format!("Este kata não pode ser resolvido em {language}: {why}."),
        Refusal::NoToolchain { language, .. } => format!("Esta máquina não consegue julgar {language}."),
        Refusal::TooLarge => format!("A solução é grande demais: o limite é {}.", text::size(MAX_BYTES)),
        Refusal::Empty => "A solução está vazia.".to_owned(),
        Refusal::NotText => "A solução não é texto: envie o código-fonte.".to_owned(),
        Refusal::UnknownExpectedVerdict => {
            "A primeira linha tem `kata: expect` sem um veredito conhecido: remova-a.".to_owned()
        }
    }
}
