"""The commands of `hurray-conformance` beside `run`, which is the runner's own. Each is imported only when it is called."""
