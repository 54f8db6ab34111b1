//! Bar charts for the terminal.
