"""The suite's own ways to build and read bytes. Neither shares code with the reference."""
