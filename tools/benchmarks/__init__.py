"""Our speed beside that of peers, in one run. `docs/benchmarks.md` has the results and the method."""
