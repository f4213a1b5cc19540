//! The exports of the file readers.
