"""What the generated Construct grammar is built from."""
