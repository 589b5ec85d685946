//! What the doctor says, and how it is printed.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    /// The machine does not have it, which is no fault.
    Absent,
    /// It works, but worse than it could.
    Warning,
    /// The machine has it, and it does not work.
    Fault,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// One of a few fixed words, for programs.
    pub check: String,
    pub subject: String,
    pub status: Status,
    pub detail: String,
    pub remedy: Option<String>,
}

/// A check and what it is about. It becomes a finding, and a bad one only with its remedy.
pub struct About(&'static str, String);

pub fn about(check: &'static str, subject: impl Display) -> About {
    About(check, subject.to_string())
}

impl About {
    fn is(self, status: Status, detail: impl Display, remedy: Option<String>) -> Finding {
        Finding { check: self.0.into(), subject: self.1, status, detail: detail.to_string(), remedy }
    }

    pub fn ok(self, detail: impl Display) -> Finding {
        self.is(Status::Ok, detail, None)
    }

    pub fn absent(self, detail: impl Display) -> Finding {
        self.is(Status::Absent, detail, None)
    }

    pub fn warning(self, detail: impl Display, remedy: impl Display) -> Finding {
        self.fault_if(false, detail, remedy)
    }

    pub fn fault(self, detail: impl Display, remedy: impl Display) -> Finding {
        self.fault_if(true, detail, remedy)
    }

    /// Otherwise a warning.
    pub fn fault_if(self, is_fault: bool, detail: impl Display, remedy: impl Display) -> Finding {
        self.is(if is_fault { Status::Fault } else { Status::Warning }, detail, Some(remedy.to_string()))
    }
}

impl Finding {
    /// For what the settings keep out of use.
    pub fn at_most_a_warning(self) -> Self {
        Self { status: if self.status == Status::Fault { Status::Warning } else { self.status }, ..self }
    }
}

/// The findings on one host, or between several.
#[derive(Serialize, Deserialize)]
pub struct Section {
    pub hosts: Vec<String>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Report {
    faults: usize,
    warnings: usize,
    sections: Vec<Section>,
}

impl Report {
    pub fn new(sections: Vec<Section>) -> Self {
        let count =
            |status| sections.iter().flat_map(|section| &section.findings).filter(|it| it.status == status).count();
        Self { faults: count(Status::Fault), warnings: count(Status::Warning), sections }
    }

    pub fn status(&self) -> u8 {
        (self.faults > 0).into()
    }

    pub fn print(&self, json: bool) -> Result<()> {
        let text = if json { serde_json::to_string_pretty(self)? } else { self.to_string() };
        match writeln!(std::io::stdout(), "{text}") {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut faulty = Vec::new();
        for Section { hosts, findings } in &self.sections {
            let title = hosts.join(" and ");
            writeln!(f, "{title}")?;
            for Finding { check, subject, status, detail, remedy } in findings {
                let word = ["ok", "absent", "warning", "FAULT"][*status as usize];
                writeln!(f, "  {word:<8} {check:<13} {subject}: {detail}")?;
                remedy.iter().try_for_each(|remedy| writeln!(f, "{:25}remedy: {remedy}", ""))?;
                faulty.extend((*status == Status::Fault).then(|| format!("\n  {title}: {check}, {subject}")));
            }
            writeln!(f)?;
        }
        let count = |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        write!(f, "{}, {}{}", count(self.warnings, "warning"), count(self.faults, "fault"), faulty.concat())
    }
}

/// Asserts that a check gave one finding, with this status and these words.
#[cfg(test)]
#[track_caller]
pub fn assert_finds(findings: &[Finding], check: &str, status: Status, words: &str) {
    let found = Vec::from_iter(findings.iter().filter(|finding| finding.check == check));
    let says =
        |it: &Finding| format!("{}: {} {}", it.subject, it.detail, it.remedy.as_deref().unwrap_or("")).contains(words);
    assert!(matches!(found[..], [only] if only.status == status && says(only)), "{findings:#?}");
}
