//! The `shaderlab2wgsl` program.

fn main() -> std::process::ExitCode {
    shaderlab2wgsl::cli::main()
}
