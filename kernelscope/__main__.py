"""`python -m kernelscope` is the `kernelscope` command."""

import sys

from kernelscope.cli import main

if __name__ == "__main__":
    sys.exit(main())
