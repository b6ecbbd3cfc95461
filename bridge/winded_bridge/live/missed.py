"""The results since the world was last saved, of which a driver that left may not have told the table."""

from itertools import islice, takewhile

from msgspec import Raw, Struct

from winded_bridge.live.world import World

# A driver leaves untold only what came in its last moments.
MOST_RESULTS = 50


class Missed(Struct):
    id: str
    stamp: str
    outcome: Raw


def since(world: World, stamp: str) -> list[Missed]:
    """Of the latest session, oldest first. Nothing was missed since a stamp that is another journal's."""
    session = world.rows.latest_session()
    if session is None or not world.seq_of_stamp(stamp):
        return []
    newer = takewhile(lambda row: row.stamp != stamp, world.rows.events(session.first_seq, newest_first=True))
    return [Missed(row.id, row.stamp, Raw(row.outcome)) for row in islice(newer, MOST_RESULTS)][::-1]
