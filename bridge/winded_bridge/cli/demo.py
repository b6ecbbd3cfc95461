"""`winded demo`."""

import tempfile
import threading
import webbrowser
from functools import partial
from pathlib import Path

import click
from websockets.asyncio.server import ServerConnection

from winded_bridge import paths
from winded_bridge.cli import options
from winded_bridge.cli.package import PACKAGING
from winded_bridge.live.bridge import Bridge
from winded_bridge.packaging import module
from winded_bridge.packaging.files import write_folder
from winded_bridge.practice.server import Practice
from winded_bridge.server.connections import Connections
from winded_bridge.server.listener import listen
from winded_bridge.store import data_folder
from winded_bridge.store.recordings import Recordings
from winded_bridge.terminal import plain
from winded_rules import all_rule_sets


@click.command()
@click.option("--port", type=options.PORT, default=8766, show_default=True, help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--built-in", is_flag=True, help="Play with the module's built-in bridge. This needs npm.")
@options.data_dir
def command(port: int, no_browser: bool, built_in: bool, data_dir: Path) -> None:
    """Try Winded at a practice table, with no Foundry."""
    if built_in:
        _with_built_in_bridge(port, no_browser)
    else:
        _with_bridge(data_dir / "practice", port, no_browser)


def _with_bridge(folder: Path, port: int, no_browser: bool) -> None:
    # The table has a journal and a key of its own, so its pairing gives no way into a real world.
    key = data_folder.new_key()
    with data_folder.claimed(folder) as (db, write_ahead):
        connections, practice = (
            Connections(Bridge(db, Recordings.in_folder(folder), key, all_rule_sets()), write_ahead),
            Practice(key),
        )

        async def route(connection: ServerConnection) -> None:
            at_table = connection.request and connection.request.path.startswith("/table/")
            await (practice.relay if at_table else connections.handle)(connection)

        advice = f'Replay what you played there with: winded replay --data-dir "{plain(str(folder))}"'
        announce = partial(_announce, advice, no_browser)
        listen(route, "127.0.0.1", port, announce, process_request=practice.process_request)


def _with_built_in_bridge(port: int, no_browser: bool) -> None:
    click.echo(PACKAGING, err=True)
    with tempfile.TemporaryDirectory() as folder:
        write_folder(module.packaged(paths.module_folder()), Path(folder))
        practice = Practice("", Path(folder))
        announce = partial(_announce, "Your browser keeps the history of what you play there.", no_browser)
        listen(practice.relay, "127.0.0.1", port, announce, process_request=practice.process_request)


def _announce(advice: str, no_browser: bool, port: int) -> None:
    address = f"http://127.0.0.1:{port}/"
    click.echo(f"The practice table is at {address} (Ctrl-C stops it; each start sets a fresh table).")
    click.echo(advice)
    if not no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
