//! Tint, Chrome's WGSL compiler, which refuses some things that naga accepts.
//!
//! One Node.js process serves all the tests of a run, and ends when its input is closed.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    process::{ChildStdin, ChildStdout, Command, Stdio},
    sync::{LazyLock, Mutex, PoisonError},
};

const NOT_RUNNING: &str = "Tint is not running; `scripts/test` installs what it needs";

static TINT: LazyLock<Mutex<Tint>> = LazyLock::new(|| Mutex::new(Tint::start()));

/// Panics unless Tint accepts each of these WGSL modules.
#[track_caller]
pub fn assert_valid(modules: impl IntoIterator<Item = impl AsRef<str>>) {
    for wgsl in modules {
        let errors = errors(wgsl.as_ref());
        assert!(errors.is_empty(), "Tint refuses this module:\n{}\n{errors}", wgsl.as_ref());
    }
}

/// Tint's errors for a module, or an empty string.
pub fn errors(wgsl: &str) -> String {
    TINT.lock().unwrap_or_else(PoisonError::into_inner).ask(wgsl)
}

struct Tint {
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
    answered: HashMap<String, String>,
}

impl Tint {
    #[expect(clippy::zombie_processes, reason = "it lives as long as the tests do")]
    fn start() -> Self {
        // Found from this file, which packages in other folders include too.
        let package = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut node = Command::new("node")
            .arg(package.join(file!()).with_file_name("server.mjs"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect(NOT_RUNNING);
        Self {
            questions: node.stdin.take().unwrap(),
            answers: BufReader::new(node.stdout.take().unwrap()),
            answered: HashMap::new(),
        }
    }

    fn ask(&mut self, wgsl: &str) -> String {
        let answer = self.answered.entry(wgsl.to_owned()).or_insert_with(|| {
            let question = serde_json::to_string(wgsl).unwrap() + "\n";
            self.questions.write_all(question.as_bytes()).expect(NOT_RUNNING);
            let mut lines = self.answers.by_ref().lines().map_while(Result::ok);
            let errors = lines.find_map(|line| line.strip_prefix("errors ").map(str::to_owned));
            serde_json::from_str(&errors.expect(NOT_RUNNING)).unwrap()
        });
        answer.clone()
    }
}
