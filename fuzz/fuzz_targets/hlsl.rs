//! Declarations and a `frag` function.

#![no_main]

use shaderlab2wgsl_fuzz::{VERTEX, convert_program};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| convert_program(&[VERTEX, bytes]));
