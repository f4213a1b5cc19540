//! Reads the tables that people bring.
