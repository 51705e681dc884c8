//! What the fuzz targets share.

mod mutate;

use shaderlab2wgsl::Converter;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::mutate(data, size, max_size, seed)
});

/// Converts bytes as a file with this name. Any input may be refused, but not for a fault of ours.
pub fn convert(name: &str, bytes: &[u8]) {
    let result = Converter::new().convert_text(name, &String::from_utf8_lossy(bytes));
    if let Err(error) = result.and_then(|conversion| conversion.files()) {
        let report = error.render();
        let is_ours = |help: &str| help.contains("bug in shaderlab2wgsl");
        assert!(
            !error.messages().iter().filter_map(|message| message.help()).any(is_ours),
            "{report}"
        );
    }
}

/// Converts a shader whose only pass has this program.
pub fn convert_program(parts: &[&[u8]]) {
    let start = b"Shader \"Fuzz\" { SubShader { Pass {\nHLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n";
    convert("Fuzz.shader", &[start, &parts.concat()[..], b"\nENDHLSL\n} } }"].concat());
}

/// A vertex function for programs that bring none.
pub const VERTEX: &[u8] = b"float4 vert(float4 p : POSITION, out float4 uv : TEXCOORD0) : SV_Position { uv = p; return p; }\n";
