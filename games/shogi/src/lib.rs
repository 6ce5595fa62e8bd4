//! Shogi records: PSN and KI2.
