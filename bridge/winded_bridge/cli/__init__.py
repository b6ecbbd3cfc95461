"""The `winded` command."""

from importlib import import_module

import click

COMMANDS = ("demo", "install", "serve", "sessions", "export", "replay")


class LazyGroup(click.Group):
    """Imports only the command that is run, so that the bridge starts quickly and stays small."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"winded_bridge.cli.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="winded")
def main() -> None:
    """Winded, a fatigue companion for Foundry VTT. New here? Try `winded demo`."""
