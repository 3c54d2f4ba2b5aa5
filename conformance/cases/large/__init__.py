"""The source of the recipes. They come from traits and from thresholds, not from picked examples."""
