//! The most that the HLSL compiler accepts. `docs/limits.md` repeats these for users.

/// Files including files.
pub(crate) const INCLUDE_DEPTH: usize = 64;
/// Macro calls inside the arguments of macro calls.
pub(crate) const MACRO_DEPTH: usize = 200;
/// Tokens that one program may read, counting includes and every step of macro expansion.
pub(crate) const TOKENS: usize = 4_000_000;
/// Brackets inside brackets.
pub(crate) const BRACKET_DEPTH: usize = 256;
/// Branches and loops in one function.
pub(crate) const BRANCHES: usize = 10_000;
/// Operators applied one to the result of another.
pub(crate) const EXPRESSION_DEPTH: usize = 4_000;
/// Nested statements, as Chrome counts them: 2 for a branch, 1 for each `else if`, 3 for a loop.
/// Chrome allows 127; the rest is kept for the statements that we add.
pub(crate) const STATEMENT_DEPTH: usize = 116;
/// Functions, types and constants that each need the next.
pub(crate) const DEPENDENCY_DEPTH: usize = 256;
/// The numbers in one array or struct.
pub(crate) const COMPONENTS: usize = 65_536;
/// The numbers that one program may copy one by one, as casts between structs and arrays do.
pub(crate) const COPIED_COMPONENTS: usize = 1_000_000;
/// The statements of one program, counting those that a `switch` repeats where a case falls through.
pub(crate) const STATEMENTS: usize = 200_000;
/// WebGPU's default limit on a uniform buffer, in bytes.
pub(crate) const UNIFORM_BYTES: u32 = 65_536;
/// A pass with more combinations of the author's keywords converts only those asked for.
pub(crate) const ALL_VARIANTS: usize = 16;
/// Errors after which a program is given up.
pub(crate) const ERRORS: usize = 20;
/// Untouched stack takes no memory, but Windows counts it against the page file.
pub(crate) const STACK_BYTES: usize = 96 << 20;

/// Runs `work` with enough stack for one declaration that nests as deep as the limits allow.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 20, STACK_BYTES, work)
}
