//! Waiting for a file to be saved.
