//! The season as a learning platform imports it: the people in the class today, and each kata out of 100.

use serde_json::{Value, json};

use super::class::Class;
use super::export;
use super::season::Season;
use crate::contest::offer::offered::Offered;
use crate::contest::people::roster::Details;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Moodle,
    Canvas,
}

impl Platform {
    /// Moodle asks what each column means. Canvas refuses a file that does not start with its own headings.
    fn headings(self) -> Vec<&'static str> {
        match self {
            Self::Moodle => vec!["Full name", "Email address", "ID number", "Username"],
            Self::Canvas => vec!["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
        }
    }

    fn cells(self, label: &str, person: &Details) -> Vec<Value> {
        let (number, login) = (json!(person.student_id), json!(person.login));
        match self {
            Self::Moodle => vec![json!(label), json!(person.email), number, login],
            // Canvas falls back on the name, and a namesake's label then matches nobody instead of the wrong person.
            Self::Canvas => vec![
                json!(label),
                json!(person.canvas_id),
                number,
                login,
                Value::Null,
            ],
        }
    }
}

impl Season {
    /// An import gives no zeros for work that is still to come, or that could not be done: a kata in which no student
    /// has a score is left out, and in a withheld one, whoever sent nothing has no grade.
    pub fn gradebook(
        &self,
        class: &Class,
        offered: &Offered,
        platform: Platform,
    ) -> anyhow::Result<Vec<u8>> {
        let mut students = Vec::new();
        for row in &self.rows {
            if let Some(student) = class.student(&row.author).filter(|one| one.is_enrolled) {
                students.push((row, student));
            }
        }
        let columns: Vec<usize> = (0..self.katas.len())
            .filter(|&column| students.iter().any(|(row, _)| row.grades[column].is_some()))
            .collect();
        let (mut head, mut rows) = (platform.headings(), Vec::new());
        if platform == Platform::Canvas {
            let mut possible = platform.cells("Points Possible", &Details::default());
            possible.extend(columns.iter().map(|_| json!(100)));
            rows.push(possible);
        }
        head.extend(columns.iter().map(|&column| self.katas[column].as_str()));
        for (row, student) in students {
            let mut cells = platform.cells(&row.label, &student.details);
            for &column in &columns {
                cells.push(match row.grades[column] {
                    Some(grade) => json!((grade.share() * 10_000.0).round() / 100.0),
                    None if offered.why_withheld(&self.katas[column]).is_some() => Value::Null,
                    None => json!(0.0),
                });
            }
            rows.push(cells);
        }
        export::csv(&head, rows.into_iter())
    }
}
