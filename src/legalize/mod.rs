//! Removes the differences between what Direct3D accepts and what WGSL does.

mod constants;
mod statics;
mod tables;
mod uniformity;
mod zero_divisors;

use crate::ir::Module;

/// Makes a module one that every WGSL compiler accepts, with the same meaning.
pub(crate) fn run(module: &mut Module) {
    // Turns some constants into variables, so it comes before `constants`.
    tables::run(module);
    // Makes infinite literals, so it comes before `constants` too.
    zero_divisors::run(module);
    // Decides which globals are constants, so it comes before `statics`.
    constants::run(module);
    // Moves initializers into functions, where `uniformity` looks.
    statics::run(module);
    uniformity::run(module);
}
