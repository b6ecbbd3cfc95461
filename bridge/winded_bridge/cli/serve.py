"""`winded serve`."""

import os
import ssl
from ipaddress import ip_address
from pathlib import Path

import click

from winded_bridge.cli import options
from winded_bridge.errors import UserError
from winded_bridge.live.bridge import Bridge
from winded_bridge.server.connections import Connections
from winded_bridge.server.listener import listen
from winded_bridge.store import data_folder
from winded_bridge.store.recordings import Recordings
from winded_bridge.terminal import plain
from winded_rules import all_rule_sets

PEM_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs --cert and --key.")
@click.option("--port", type=options.PORT, default=8765, show_default=True, help="0 picks a free one.")
@options.data_dir
@click.option("--cert", type=PEM_FILE, help="A TLS certificate chain (PEM), to serve wss://.")
@click.option("--key", type=PEM_FILE, help="The certificate's private key (PEM).")
def command(host: str, port: int, data_dir: Path, cert: Path | None, key: Path | None) -> None:
    """Run the bridge that Foundry talks to.

    It prints its address and pairing key. WINDED_TOKEN sets the key.
    """
    tls = _tls(cert, key)
    if tls is None and not _is_loopback(host):
        raise UserError(f"Listening on `{host}` would send the pairing key unencrypted. Give --cert and --key.")
    with data_folder.claimed(data_dir) as (db, write_ahead):
        token = os.environ.get("WINDED_TOKEN", "").strip() or data_folder.pairing_key(data_dir)

        def announce(open_port: int) -> None:
            address = f"{'wss' if tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{open_port}"
            click.echo(
                f"Winded is listening at {address}\n"
                f"Pairing key: {plain(token)}\n"
                "Paste the key once into Foundry's Fatigue tab. Keep this window open; Ctrl-C stops the bridge."
            )

        connections = Connections(Bridge(db, Recordings.in_folder(data_dir), token, all_rule_sets()), write_ahead)
        listen(connections.handle, host, port, announce, ssl=tls)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None and key is None:
        return None
    if cert is None or key is None:
        raise UserError("--cert and --key go together.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise UserError(f"Cannot use {cert} with {key}: they must be PEM files that match ({error}).") from None
    return context
