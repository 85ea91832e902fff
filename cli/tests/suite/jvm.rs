//! Tests: jvm.
