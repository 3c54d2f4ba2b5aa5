import sys

from conformance.cli import main

sys.exit(main(["run", *sys.argv[1:]]))
