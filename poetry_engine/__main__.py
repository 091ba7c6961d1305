import sys

from poetry_engine.cli import main

sys.exit(main())
