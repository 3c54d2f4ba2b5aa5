"""`check`: compares a port with the reference on the tensors of real files."""
