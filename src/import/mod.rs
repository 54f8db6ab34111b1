//! Table files in other people's formats.
