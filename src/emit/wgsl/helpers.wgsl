// WGSL refuses some constant results, such as infinity, that it accepts at run time.
fn at_runtime(value: T) -> T {
    return value;
}

// Unlike WGSL's smoothstep, this is defined for equal and reversed edges.
fn smooth_step(a: T, b: T, x: T) -> T {
    let t = select(saturate((x - a) / (b - a)), T(x > a), a == b);
    return t * t * (3.0 - 2.0 * t);
}

// Set this if a texture has point filtering, so that a read on a texel's edge gets Unity's row.
const point_filtering = false;

// Unity's v runs up the picture, and the texture's rows run down.
fn texture_uv(uv: vec2f, size: vec2u) -> vec2f {
    if point_filtering {
        return vec2f(uv.x, 1.0 - uv.y - 1.0 / (256.0 * f32(size.y)));
    }
    return vec2f(uv.x, 1.0 - uv.y);
}

// Unity's v runs up the picture, and the texture's rows run down.
fn flip_v(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 1.0 - uv.y);
}

fn tex2D(image: texture_2d<f32>, image_sampler: sampler, uv: vec2f) -> vec4f {
    return textureSample(image, image_sampler, texture_uv(uv, textureDimensions(image)));
}
