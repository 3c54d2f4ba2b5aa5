"""Where each layout keeps its elements. Arrays here hold bit patterns, whatever the element type."""
