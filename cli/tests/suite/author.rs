//! Tests: author.
