//! The `shaderlab2wgsl` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // Outside a desktop session, Mesa prints "error: XDG_RUNTIME_DIR is invalid" as it looks for
    // the screen's GPU, and then carries on. There is nothing to find, so it need not look.
    let steering = ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    if cfg!(target_os = "linux") && steering.iter().all(|name| env::var_os(name).is_none()) {
        // SAFETY: no other thread has been started.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
    shaderlab2wgsl::cli::main()
}
