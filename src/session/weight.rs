//! JSON from a stranger is weighed before it is parsed, since a few bytes of it can take a hundred times
//! their size in memory, or all of the stack.

use serde::Deserialize;

/// The most memory that one position, or one reading of the log, may take.
pub const MOST_WEIGHT: usize = 512 << 20;
/// Far more than a state of the greatest depth needs.
pub const DEEPEST: usize = 400;
const VALUE_WEIGHT: usize = 64;
const OBJECT_WEIGHT: usize = 640;

/// About how many bytes `json` takes once it is parsed, unless that or its depth is too much.
pub fn weigh(json: &[u8]) -> Result<usize, &'static str> {
    let (mut weight, mut depth, mut bytes) = (json.len(), 0usize, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                while let Some(b'\\') = bytes.find(|byte| matches!(byte, b'"' | b'\\')) {
                    bytes.next();
                }
            }
            b'{' if bytes.as_slice().first() != Some(&b'}') => {
                (weight, depth) = (weight + OBJECT_WEIGHT, depth + 1)
            }
            b'{' => depth += 1,
            b'[' => (weight, depth) = (weight + 2 * VALUE_WEIGHT, depth + 1),
            b',' => weight += VALUE_WEIGHT,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => continue,
        }
        if depth > DEEPEST {
            return Err("it is nested too deeply");
        } else if weight > MOST_WEIGHT {
            return Err("it holds too many values");
        }
    }
    Ok(weight)
}

/// The value, and its weight.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<(T, usize), String> {
    let weight = weigh(json)?;
    let mut reader = serde_json::Deserializer::from_slice(json);
    reader.disable_recursion_limit();
    let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    Ok((value.map_err(brief)?, weight))
}

/// An error may quote a string of any length.
pub fn brief(error: serde_json::Error) -> String {
    error.to_string().chars().take(200).collect()
}
