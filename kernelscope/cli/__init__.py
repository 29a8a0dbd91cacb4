"""The `kernelscope` command."""

import argparse
import sys
from collections.abc import Sequence

from kernelscope.cli import check, embed, serve
from kernelscope.errors import USER_ERRORS


def main(argv: Sequence[str] | None = None) -> int:
    """Start the app, or with `embed`, embed a collection."""
    parser = argparse.ArgumentParser(
        prog="kernelscope", description="Start the Kernelscope app in a browser."
    )
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    summary = "embed and cluster clips, time series, graphs, texts or a Gram matrix"
    commands = parser.add_subparsers(title="commands")
    embedding = commands.add_parser("embed", help=summary, description=summary)
    embed.add_arguments(embedding)
    embedding.set_defaults(run=embed.run)
    summary = "name the mistakes in lesson files"
    checking = commands.add_parser("check", help=summary, description=summary)
    check.add_arguments(checking)
    checking.set_defaults(run=check.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except USER_ERRORS as error:
        print(f"kernelscope: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
