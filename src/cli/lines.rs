//! Lines from a pipe, of bounded length.

use std::io::{self, BufRead, Read};

use crate::session::{LONGEST_LINE, Refusal};

/// JSON may write one byte as six.
const MOST_BYTES: usize = 8 * LONGEST_LINE;

/// The next line, or why it cannot be a request. `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Refusal>>> {
    let mut line = Vec::new();
    if input.take(MOST_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    } else if line.len() == MOST_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Refusal::new(
            "bad_request",
            format!("That line is too long. The most is {LONGEST_LINE} bytes."),
        ))));
    }
    let text = String::from_utf8(line).map(|line| line.trim_start_matches('\u{feff}').trim().to_owned());
    Ok(Some(text.map_err(|_| Refusal::new("bad_request", "That line is not UTF-8 text."))))
}
