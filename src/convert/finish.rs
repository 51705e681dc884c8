//! From a session's state to a result that outlives it.

use std::path::{Path, PathBuf};

use crate::{
    session::Session,
    source::{Error, Message, Origin, Result},
};

/// A value, with what the session that made it has to say.
pub(crate) struct Finished<T> {
    pub value: T,
    pub warnings: Vec<Message>,
    pub files_read: Vec<PathBuf>,
}

impl Session<'_> {
    /// Ends the work on `input`, which fails if any error was reported along the way.
    pub fn finish<T>(self, input: &Path, result: Result<T>) -> Result<Finished<T>, Error> {
        self.finish_with(input, result, [])
    }

    /// The same, where the work also depended on files that this session did not read.
    pub fn finish_with<T>(
        mut self,
        input: &Path,
        result: Result<T>,
        other_files: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Finished<T>, Error> {
        let value = result.map_err(|error| self.report(error));
        let messages = Message::all(&self.diagnostics, &self.sources, input);
        let own_files = self.sources.iter().filter(|file| file.origin == Origin::User);
        let mut files_read: Vec<_> =
            own_files.map(|file| file.path.clone()).chain(other_files).collect();
        files_read.sort();
        files_read.dedup();
        match value {
            Ok(value) if !messages.iter().any(Message::is_error) => {
                Ok(Finished { value, warnings: messages, files_read })
            }
            _ => Err(Error::new(messages, files_read)),
        }
    }
}
