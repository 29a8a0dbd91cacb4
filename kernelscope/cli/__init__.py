"""The `kernelscope` command."""

import argparse
import sys
from collections.abc import Sequence

from kernelscope.cli import check, embed, publish, serve
from kernelscope.errors import USER_ERRORS


def main(argv: Sequence[str] | None = None) -> int:
    """Start the app, or run one of its commands."""
    parser = argparse.ArgumentParser(
        prog="kernelscope", description="Start the Kernelscope app in a browser."
    )
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands")
    for name, module, summary in (
        ("embed", embed, "embed and cluster clips, time series, graphs, texts or a Gram matrix"),
        ("publish", publish, "write lessons and views as pages that need no server"),
        ("check", check, "name the mistakes in lesson files"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except USER_ERRORS as error:
        print(f"kernelscope: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
