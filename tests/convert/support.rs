//! What the conversion tests share.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use shaderlab2wgsl::{Conversion, Converter, Error};

use crate::tint;

/// Converts the text of a `.shader` file.
pub fn convert(text: &str) -> Conversion {
    convert_as("Test.shader", text)
}

/// Converts text as a file with this name.
pub fn convert_as(name: &str, text: &str) -> Conversion {
    validated(Converter::new().convert_text(name, text))
}

/// A conversion that must have succeeded, with WGSL that Tint accepts.
#[track_caller]
pub fn validated(result: Result<Conversion, Error>) -> Conversion {
    let conversion = result.unwrap();
    tint::assert_valid(&conversion.compiled.modules);
    conversion
}

/// The messages with which the text of a `.shader` file is refused.
pub fn refusal(text: &str) -> String {
    refusal_as("Test.shader", text)
}

/// The messages with which a file with this name is refused.
pub fn refusal_as(name: &str, text: &str) -> String {
    match Converter::new().convert_text(name, text) {
        Ok(conversion) => panic!("it converted:\n{}", conversion.compiled.modules.join("\n")),
        Err(error) => error.render(),
    }
}

/// A one-pass shader whose `float4 frag(v2f_img i)` has this body.
pub fn unlit(declarations: &str, body: &str) -> String {
    format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include \"UnityCG.cginc\"
{declarations}
float4 frag(v2f_img i) : SV_Target {{
{body}
}}
ENDCG
}} }} }}
"
    )
}

/// A temporary folder to run the program in.
pub struct Folder(tempfile::TempDir);

/// How a run of the program ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    /// The files in and below a folder, hidden ones too, relative to it and sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.join(name)).into_iter().flatten().map(Result::unwrap) {
            let own = entry.file_name().into_string().unwrap();
            if entry.file_type().unwrap().is_dir() {
                let below = self.list(&format!("{name}/{own}"));
                names.extend(below.iter().map(|rest| format!("{own}/{rest}")));
            } else {
                names.push(own);
            }
        }
        names.sort();
        names
    }

    /// The program, ready to run in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shaderlab2wgsl"));
        command.args(args).current_dir(self.path());
        command
    }

    /// Runs the program, and has Tint check the WGSL that it wrote.
    pub fn run(&self, args: &[&str]) -> Run {
        let run = Run::of(&mut self.command(args));
        let written = run.out.lines().filter_map(|line| line.strip_prefix("wrote "));
        let modules = written.filter(|name| name.ends_with(".wgsl"));
        tint::assert_valid(modules.map(|name| self.read(name)));
        run
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("the program was killed"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Itself, after asserting its exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }
}
