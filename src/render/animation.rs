//! Values that move, and pictures in a row as a looping GIF.

use std::borrow::Cow;

use color_quant::NeuQuant;
use image::RgbaImage;

use super::{Error, Input, Picture, Result};

/// The palette's last entry marks the pixels that stay as they were.
const UNCHANGED: u8 = 255;
/// About how many pixels the palette is learnt from.
const SAMPLES: usize = 100_000;

/// A value that moves at an even pace.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    /// The Unity name of its property or uniform.
    pub name: String,
    /// The first and the last value of each of its numbers.
    pub ends: Vec<(f64, f64)>,
}

impl Motion {
    /// The value at a point from 0 to 1 of the way.
    pub fn at(&self, progress: f64) -> Input {
        let numbers = self.ends.iter().map(|(from, to)| from * (1.0 - progress) + to * progress);
        Input::Numbers(numbers.collect())
    }
}

/// The frames of a GIF, all of one size.
#[derive(Debug, Default)]
pub struct Animation {
    frames: Vec<RgbaImage>,
}

impl Animation {
    /// Adds a frame. A GIF has no partial transparency, so its alpha is dropped.
    pub fn push(&mut self, picture: &Picture) {
        let mut frame = picture.image();
        frame.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        self.frames.push(frame);
    }

    /// The contents of a GIF file that shows each frame for this many seconds.
    ///
    /// All frames share a palette, so that what stands still neither flickers nor takes up room.
    pub fn gif(&self, frame_time: f32) -> Result<Vec<u8>> {
        let (width, height) = self.frames.first().ok_or(Error::Size)?.dimensions();
        let width = u16::try_from(width).map_err(Error::encoding)?;
        let height = u16::try_from(height).map_err(Error::encoding)?;
        let palette = self.palette();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())
            .map_err(Error::encoding)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::encoding)?;

        let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for frame in &self.frames {
            let changes = frame.pixels().zip(&mut shown).map(|(pixel, shown)| {
                let index = palette.index_of(&pixel.0) as u8;
                if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
            });
            let frame = gif::Frame {
                width,
                height,
                // Browsers slow down any frame that is shorter than two hundredths of a second.
                delay: ((frame_time * 100.0).round() as u16).max(2),
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(changes.collect()),
                ..Default::default()
            };
            encoder.write_frame(&frame).map_err(Error::encoding)?;
        }
        encoder.into_inner().map_err(Error::encoding)
    }

    fn palette(&self) -> NeuQuant {
        let count: usize = self.frames.iter().map(|frame| frame.pixels().len()).sum();
        // Cycling feeds the network enough even from a tiny picture; an odd step visits every column.
        let pixels = self.frames.iter().flat_map(|frame| frame.pixels()).cycle();
        let samples = pixels.step_by((count / SAMPLES + 1) | 1).take(SAMPLES);
        let samples: Vec<u8> = samples.flat_map(|pixel| pixel.0).collect();
        NeuQuant::new(1, usize::from(UNCHANGED), &samples)
    }
}
