"""`winded export`."""

from contextlib import closing
from pathlib import Path

import click

from winded_bridge.cli import options
from winded_bridge.cli.output import clean_up_on_sigterm, replacing, standard_output
from winded_bridge.cli.progress import over_recording
from winded_bridge.store.recordings import Recordings
from winded_bridge.terminal import plain


@click.command("export")
@click.argument("session", type=int, required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write. Default: standard output.",
)
@options.data_dir_or_backup
def command(session: int | None, output: Path, data_dir: Path) -> None:
    """Write a session to a file that replays anywhere.

    SESSION is a number from `winded sessions`. The default is the latest.
    """
    clean_up_on_sigterm()
    with Recordings.at(data_dir).one(session) as recording:
        if str(output) == "-":
            with standard_output() as out, closing(over_recording(recording, show=not out.isatty())) as lines:
                out.buffer.writelines(lines)
            return
        with replacing(output, data_dir) as file, closing(over_recording(recording, show=True)) as lines:
            file.writelines(lines)
    click.echo(plain(f"Wrote session {recording.number} ({recording.world}) to {output}"), err=True)
