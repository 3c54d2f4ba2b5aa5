"""The commands of `hurray-conformance` other than `run`. Each is imported only when it is called."""
