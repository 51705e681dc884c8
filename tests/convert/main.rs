//! Converting, from source text and from the command line. Nothing here needs a GPU.

mod support;
