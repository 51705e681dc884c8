//! The Rust blocks of `docs/bevy.md`, which only have to compile.
#![expect(dead_code, reason = "nothing calls them")]

include!(concat!(env!("OUT_DIR"), "/guide.rs"));
