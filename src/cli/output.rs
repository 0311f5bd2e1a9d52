//! Prints pages, in colour only where that is wanted.

use crate::report::page::{DIM, Page};
use std::io::{self, Write};

const USUAL_WIDTH: usize = 120;

pub fn page() -> Page {
    let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    Page::new(columns.map_or(USUAL_WIDTH, |columns| columns.min(160)))
}

pub fn to_stdout(page: &Page) -> io::Result<()> {
    bytes_to_stdout(page.text().as_bytes())
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn bytes_to_stdout(bytes: &[u8]) -> io::Result<()> {
    match anstream::stdout().write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn to_stderr(page: &Page) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(page.text().as_bytes());
}

pub fn remark(text: &str) {
    let mut page = page();
    page.line(&[(DIM, text)]);
    to_stderr(&page);
}
