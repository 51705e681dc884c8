//! Unity's conversion of colours for linear projects.

/// Decodes one sRGB channel. Like Unity, it follows a plain power curve from 1 upward.
pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 {
        value / 12.92
    } else if value < 1.0 {
        ((value + 0.055) / 1.055).powf(2.4)
    } else if value == 1.0 {
        value
    } else {
        value.powf(2.2)
    }
}

/// Decodes red, green and blue, and keeps alpha.
pub fn decode_color([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    [srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue), alpha]
}

/// The inverse of [`srgb_to_linear`].
pub fn linear_to_srgb(value: f32) -> f32 {
    match value {
        ..=0.003_130_8 => value * 12.92,
        ..1.0 => 1.055 * value.powf(1.0 / 2.4) - 0.055,
        _ => value.powf(1.0 / 2.2),
    }
}
