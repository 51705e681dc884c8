//! The `shaderlab2wgsl` program.

use std::{env, process::ExitCode};

use shaderlab2wgsl::cli::{self, Allocator};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> ExitCode {
    Allocator::reserve();
    if cfg!(target_os = "linux") {
        // Mesa's software driver spends longer optimizing a shader than that saves on a picture,
        // and minutes on one with a large table.
        set_unless_given("GALLIVM_PERF", "nopt", &[]);
        // Outside a desktop session, Mesa prints "error: XDG_RUNTIME_DIR is invalid" as it looks
        // for the screen's GPU, and then carries on. There is nothing to find.
        let steering = ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
        set_unless_given("NODEVICE_SELECT", "1", &steering);
    }
    cli::main()
}

fn set_unless_given(name: &str, value: &str, others: &[&str]) {
    if others.iter().chain([&name]).all(|name| env::var_os(name).is_none()) {
        // SAFETY: `main` calls this before any other thread has been started.
        unsafe { env::set_var(name, value) };
    }
}
