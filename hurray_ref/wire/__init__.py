"""What the generated codec stands on. Nothing here knows a field of the format."""
