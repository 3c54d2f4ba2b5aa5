"""Cases for streams, composites and files."""
