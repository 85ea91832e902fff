//! Tests: loading.
