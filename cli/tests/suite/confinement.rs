//! Tests: confinement.
