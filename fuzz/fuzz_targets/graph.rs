//! A `.shadergraph` file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| shaderlab2wgsl_fuzz::convert("Fuzz.shadergraph", bytes));
