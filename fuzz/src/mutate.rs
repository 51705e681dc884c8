//! Changes whole words and lines, since few changes of bytes leave a program that compiles.

/// Words that can often stand for one another.
const KINDS: &[&str] = &[
    "0 1 2 3 4 5 7 31 32 33 255 65536 2147483647 4294967295 0u 1u 0.0 0.5 1.0 1e-45 1e38 1e39",
    "float float2 float3 float4 half half3 int int2 int4 uint uint3 bool bool2 bool4 float1 double \
     float2x2 float3x3 float4x4 float2x3 float4x1 float1x3 int2x2 bool3x3",
    "+ - * / % & | ^ < > << >> <= >= == != && ||",
    "= += -= *= /= %= &= |= ^= <<= >>=",
    "x y z w xy yx zw xx xyz zyx xyzw wzyx r rgb a _m00 _m01_m10 _11_22",
    "in out inout const static uniform nointerpolation centroid",
    "break continue discard return",
    "if while switch",
    "abs acos all any asfloat asint asuint ceil clip countbits ddx degrees determinant exp2 \
     f16tof32 f32tof16 firstbithigh floor frac fwidth isinf isnan length log normalize rcp \
     reversebits round rsqrt saturate sign sin sqrt transpose trunc",
    "atan2 cross distance dot dst fmod frexp ldexp max min modf mul pow reflect step",
    "clamp faceforward lerp lit mad refract sincos smoothstep",
    "tex2D tex2Dlod tex2Dbias tex2Dproj tex3D texCUBE texCUBElod",
    "sampler2D sampler3D samplerCUBE Texture2D Texture2DArray Texture3D TextureCube",
    "POSITION SV_Position TEXCOORD0 TEXCOORD1 COLOR NORMAL SV_Target SV_Target1 SV_Depth VFACE \
     SV_VertexID SV_InstanceID",
    "true false",
];

/// A libFuzzer mutator. One time in four it leaves the work to libFuzzer's own.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    match changed(&data[..size], &mut random).filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn changed(text: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let mut parts: Vec<&[u8]> = match random.u8(..4) {
        0 => return None,
        1 => text.split_inclusive(|byte| matches!(byte, b'\n' | b';')).collect(),
        _ => text.chunk_by(|&a, &b| class(a).is_some() && class(a) == class(b)).collect(),
    };
    let is_word = |part: &[u8]| part.iter().any(|&byte| class(byte).is_some());
    let words: Vec<usize> = (0..parts.len()).filter(|&index| is_word(parts[index])).collect();
    let (at, other) = (*random.choice(&words)?, *random.choice(&words)?);
    let mut kinds = KINDS.iter().map(|kind| kind.split_whitespace().map(str::as_bytes));
    let is_number = parts[at][0].is_ascii_digit();
    match kinds.find(|kind| is_number || kind.clone().any(|word| word == parts[at])) {
        Some(kind) => parts[at] = random.choice(kind.collect::<Vec<_>>())?,
        None if random.bool() && parts[at].ends_with(b";") => parts.insert(at, parts[other]),
        None => parts[at] = parts[other],
    }
    Some(parts.concat())
}

/// Neighbouring bytes of one class make a name, a number or an operator.
fn class(byte: u8) -> Option<bool> {
    let is_letter = byte.is_ascii_alphanumeric() || byte == b'_';
    (is_letter || b"+-*/%&|^<>=!".contains(&byte)).then_some(is_letter)
}
