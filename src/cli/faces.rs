//! `tenfold faces`.
