"""The mirror of the mutants: ports that use a freedom of the spec, and have to earn their profiles."""
