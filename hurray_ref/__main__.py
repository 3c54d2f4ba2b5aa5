import sys

from hurray_ref.cli import main

sys.exit(main())
