//! What drawing through the runtime and the generated WGSL costs, against hand-written versions.
//!
//! `cargo bench --bench draw` runs both parts; `-- objects` or `-- frames` runs one.

#[path = "../../examples/effects/dissolving.rs"]
mod dissolving;
mod frames;
mod objects;

use std::time::Duration;

use shaderlab2wgsl::render::Gpu;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let gpu = Gpu::new()?;
    println!("{}", gpu.device.adapter_info().name);
    let part = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if part.as_deref() != Some("frames") {
        objects::run(&gpu)?;
    }
    if part.as_deref() != Some("objects") {
        frames::run(&gpu)?;
    }
    Ok(())
}

/// The median milliseconds of each of `N` ways, which take turns so that drift hits all alike.
fn medians<const N: usize>(
    rounds: usize,
    mut time: impl FnMut(usize) -> Outcome<Duration>,
) -> Outcome<[f64; N]> {
    const WARM_UP: usize = 3;
    let mut times = [(); N].map(|()| Vec::new());
    for round in 0..WARM_UP + rounds {
        for way in (0..N).map(|turn| (round + turn) % N) {
            times[way].push(time(way)?);
        }
    }
    Ok(times
        .map(|mut times| times[WARM_UP..].select_nth_unstable(rounds / 2).1.as_secs_f64() * 1e3))
}

/// The largest difference between two pictures in any channel.
fn difference(a: &[[f32; 4]], b: &[[f32; 4]]) -> f32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn wait(gpu: &Gpu) -> Outcome {
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(())
}
