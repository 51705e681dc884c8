//! An include file, which may define the macro `RESULT`.

#![no_main]

use shaderlab2wgsl_fuzz::{VERTEX, convert_program};

const FRAGMENT: &[u8] = b"
#ifndef RESULT
#define RESULT uv
#endif
float4 frag(float4 uv : TEXCOORD0) : SV_Target { return RESULT; }";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| convert_program(&[VERTEX, bytes, FRAGMENT]));
