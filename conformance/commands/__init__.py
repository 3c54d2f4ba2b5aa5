"""One module for each command of `hurray-conformance`. Each is imported only when it is called."""
