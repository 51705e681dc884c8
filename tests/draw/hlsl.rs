//! HLSL means what it means to Direct3D's compiler.
//!
//! Each file in `hlsl/` holds probes: a line `//= what it shows: R G B A`, with values worked out
//! from the language's rules, then the code of [`probe`].

use std::panic::catch_unwind;

use crate::support::*;

fn check(probes: &str) {
    let mut wrong = Vec::new();
    for text in probes.split("//= ").skip(1) {
        let (header, code) = text.split_once('\n').unwrap();
        let (name, values) = header.rsplit_once(": ").unwrap();
        let expected: Vec<f32> = values.split(' ').map(|value| value.parse().unwrap()).collect();
        match catch_unwind(|| probe(code)) {
            Ok(found) if near(found, expected[..].try_into().unwrap()) => {}
            Ok(found) => wrong.push(format!("{name}: drew {found:?}, expected {expected:?}")),
            Err(_) => wrong.push(format!("{name}: was not drawn")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn numbers() {
    check(include_str!("hlsl/numbers.hlsl"));
}

#[test]
fn calls() {
    check(include_str!("hlsl/calls.hlsl"));
}

#[test]
fn statements() {
    check(include_str!("hlsl/statements.hlsl"));
}

#[test]
fn aggregates() {
    check(include_str!("hlsl/aggregates.hlsl"));
}

#[test]
fn macros() {
    check(include_str!("hlsl/macros.hlsl"));
}
