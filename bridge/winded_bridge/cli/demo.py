"""`winded demo`."""

import threading
import webbrowser
from pathlib import Path

import click
from websockets.asyncio.server import ServerConnection

from winded_bridge.cli import options
from winded_bridge.live.bridge import Bridge
from winded_bridge.practice.server import Practice
from winded_bridge.server.connections import Connections
from winded_bridge.server.listener import listen
from winded_bridge.store import data_folder
from winded_bridge.terminal import plain
from winded_rules import all_rule_sets


@click.command()
@click.option("--port", type=options.PORT, default=8766, show_default=True, help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.data_dir
def command(port: int, no_browser: bool, data_dir: Path) -> None:
    """Try Winded at a practice table, with no Foundry."""
    # A journal and a key of its own: the page's pairing gives no way into a real world.
    folder, key = data_dir / "practice", data_folder.new_key()
    with data_folder.claimed(folder) as (db, write_ahead):
        connections, practice = Connections(Bridge(db, folder, key, all_rule_sets()), write_ahead), Practice(key)

        async def route(connection: ServerConnection) -> None:
            at_table = connection.request and connection.request.path.startswith("/table/")
            await (practice.relay if at_table else connections.handle)(connection)

        def announce(open_port: int) -> None:
            address = f"http://127.0.0.1:{open_port}/"
            click.echo(f"The practice table is at {address} (Ctrl-C stops it; each start sets a fresh table).")
            click.echo(f'Replay what you played there with: winded replay --data-dir "{plain(str(folder))}"')
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        listen(route, "127.0.0.1", port, announce, process_request=practice.process_request)
