//! One run of another program. No shell sees its words.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Step(Vec<String>);

impl Step {
    /// The program and its first arguments, split at spaces.
    pub fn new(words: &str) -> Self {
        Self(Vec::new()).words(words)
    }

    /// Splits at spaces, so it is for our own text only.
    pub fn words(mut self, words: &str) -> Self {
        self.0.extend(words.split_whitespace().map(String::from));
        self
    }

    pub fn word(mut self, word: &str) -> Self {
        self.0.push(word.into());
        self
    }

    /// Gives the standard output.
    pub fn run(&self) -> Result<String> {
        // An ordinary user's PATH lacks the administrator's programs.
        let mut path = std::env::var_os("PATH").filter(|path| !path.is_empty()).unwrap_or("/usr/bin:/bin".into());
        path.push(":/usr/sbin:/sbin");
        let output = Command::new(&self.0[0]).args(&self.0[1..]).env("PATH", path).stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot start {}", self.0[0]))?;
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        // mlnx_qos complains on standard output.
        let said = || Vec::from_iter(stdout.split_whitespace().chain(stderr.split_whitespace())).join(" ");
        ensure!(output.status.success(), "`{self}` failed ({}): {}", output.status, said());
        Ok(stdout)
    }
}

/// As it would be typed.
impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=,:.".contains(&byte));
        let typed = |word: &String| match shlex::try_quote(word) {
            Ok(quoted) if !is_plain(word) => quoted.into_owned(),
            _ => word.clone(),
        };
        f.write_str(&Vec::from_iter(self.0.iter().map(typed)).join(" "))
    }
}
