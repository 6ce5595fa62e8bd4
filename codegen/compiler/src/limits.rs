//! How large and deep a schema may be.

xsdc_engine::__limits! {
    /// Bounds on the work that compiling a schema may take. The defaults are far above what real
    /// schemas need.
    pub struct Limits {
        /// The bytes in one schema file with its entities expanded, or in a catalog, lock or snapshot.
        schema_size = 64 << 20;
        /// The bytes that entities may add to one schema file.
        schema_expansion = 1 << 20;
        /// How deep a schema's elements, and the definitions that build on one another, may nest.
        schema_depth = 128;
        /// The attributes of one tag in a schema file, with its namespace declarations.
        schema_attributes = 5000;
        /// The particles, attributes and union members of all types, with groups and bases written out.
        expanded_size = 1_000_000;
        /// The states in the automaton of one pattern.
        pattern_size = 100_000;
        /// The member types of one union, counting those of the unions among them.
        union_size = 10_000;
        /// The fields and variants of generated Rust. Every 512 bytes of names and documentation
        /// count as one more.
        generated_size = 100_000;
    }
}
