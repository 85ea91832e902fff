//! Tests: dojo.
