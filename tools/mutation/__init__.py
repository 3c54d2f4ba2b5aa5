"""Derives faulty ports from the reference, and counts those that the vectors catch. Run it with `make mutate`."""
