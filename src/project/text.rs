//! Files as people save them, to text as the compiler wants it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
};

use crate::source::is_blank;

/// The largest text file that is read.
const MAX_MEBIBYTES: u64 = 32;

/// Reads a text file. A binary one is refused with [`ErrorKind::InvalidData`].
pub(crate) fn read(path: &Path) -> io::Result<String> {
    let text = decode(&bytes(path)?);
    if text.contains('\0') {
        let message = "it is a binary file, or UTF-16 text without a byte order mark";
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    Ok(text)
}

/// Reads an ordinary file that is within the limit.
pub(super) fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Asked first, since opening a pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.len() > MAX_MEBIBYTES << 20 {
        let message = format!("it is larger than the limit of {MAX_MEBIBYTES} MiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    start(path, metadata.len())
}

/// A file's first `length` bytes.
pub(super) fn start(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Bytes of a legacy code page, which only comments and labels hold, become U+FFFD.
pub(super) fn decode(bytes: &[u8]) -> String {
    let (text, _, is_legacy) = encoding_rs::UTF_8.decode(bytes);
    if !is_legacy {
        return tidy(&text);
    }
    // In Shift JIS, GBK and Big5 a character's second byte can be that of a backslash, which would
    // join the next line to a comment.
    let is_foreign = |letter: char| !letter.is_ascii() && !is_blank(letter);
    let pieces = text.split_inclusive('\\').map(|piece| {
        piece.strip_suffix('\\').filter(|before| before.ends_with(is_foreign)).unwrap_or(piece)
    });
    tidy(&pieces.collect::<String>())
}

/// Text with `\n` for every line ending, and without the marks that editors leave at its ends.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_owned(),
    }
}
