//! Draws random well-typed HLSL, and compares each variable with an independent evaluation.
//!
//! `RANDOM_SEEDS=100..5000` tries other programs than the usual ones.

mod code;
mod expression;
mod program;
mod statement;
mod value;

use std::ops::Range;

use program::{Program, ROWS};
use shaderlab2wgsl::{Conversion, Converter};

use crate::{
    support::{Setup, draw_converted},
    tint,
};

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("RANDOM_SEEDS") else { return 0..16 };
    let (first, end) = range.split_once("..").expect("RANDOM_SEEDS is a range, such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_programs_draw_their_values() {
    check_each(|program| program, draws_expected);
}

#[test]
fn random_programs_with_undefined_results_are_valid() {
    let with_undefined = |mut program: Program| {
        program.statements = std::mem::take(&mut program.undefined);
        program
    };
    check_each(with_undefined, |program| convert(program).map(drop));
}

fn check_each(adjust: fn(Program) -> Program, check: fn(&Program) -> Result<(), String>) {
    let failed = seeds().filter(|&seed| {
        let mut program = adjust(Program::new(seed));
        let Err(mut fault) = check(&program) else { return false };
        for index in (0..program.statements.len()).rev() {
            let mut smaller = program.clone();
            smaller.statements.remove(index);
            if let Err(same) = check(&smaller) {
                (program, fault) = (smaller, same);
            }
        }
        eprintln!("{}\nseed {seed}: {fault}\n", program.shader());
        true
    });
    let failed: Vec<u64> = failed.collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

fn convert(program: &Program) -> Result<Conversion, String> {
    let converted = Converter::new().convert_text("Random.shader", &program.shader());
    let conversion = converted.map_err(|error| error.render())?;
    let errors = tint::errors(&conversion.compiled.modules[0]);
    if errors.is_empty() { Ok(conversion) } else { Err(errors) }
}

fn draws_expected(program: &Program) -> Result<(), String> {
    // Taking a statement away can leave a later one undefined.
    let Some(expected) = program.expected() else { return Ok(()) };
    let width = program.outputs.len().next_multiple_of(2) as u32;
    let picture = draw_converted(&convert(program)?, &Setup::flat(width, ROWS));
    for (row, words) in (0..).zip(expected) {
        for ((column, word), output) in (0..).zip(words).zip(&program.outputs) {
            let bytes = picture.pixel(column, ROWS - 1 - row).unwrap().map(|byte| byte as u8);
            let drawn = u32::from_le_bytes(bytes);
            if drawn != word {
                return Err(format!(
                    "in row {row}, {} is {drawn:#x} and not {word:#x}",
                    output.text
                ));
            }
        }
    }
    Ok(())
}
