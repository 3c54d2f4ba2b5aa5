"""The grammar, and the tools that turn it into code and documents."""
