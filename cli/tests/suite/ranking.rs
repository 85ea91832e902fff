//! Tests: ranking.
