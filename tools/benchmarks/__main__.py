import sys
from importlib import import_module

for name in sys.argv[1:] or ["descriptors", "kernels", "layouts", "files", "commands", "models", "check", "fuzzing"]:
    import_module(f"tools.benchmarks.{name}").main()
