"""The releases of Burn that store quantized tensors differently. The command line names them without loading NumPy."""

RELEASES = ("0.22", "0.23")
