"""The `winded` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from winded_bridge.errors import UserError
from winded_bridge.terminal import plain

COMMANDS = ("demo", "install", "package", "serve", "sessions", "export", "replay")


class _BadInput(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    """Imports only the command that is run, so that the bridge starts quickly and stays small."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"winded_bridge.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Click keeps the last of a repeated option. In `replay` that would drop one of two what-ifs, so is refused."""
        name, command, rest = super().resolve_command(ctx, args)
        given = [argument.partition("=")[0] for argument in rest]
        for option in command.params if command and name == "replay" else ():
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one and sum(map(given.count, option.opts)) > 1:
                raise UserError(f"{option.opts[-1]} is given more than once, and takes only one value.")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        # Redirected output on Windows is in a legacy code page, which cannot spell every name or path.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise _BadInput(plain(str(error))) from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="winded")
def main() -> None:
    """Winded, a fatigue companion for Foundry VTT. New here? Try `winded demo`."""
