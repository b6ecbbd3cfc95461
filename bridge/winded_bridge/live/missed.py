"""The results since the world was last saved, of which a driver that left may not have told the table."""

from itertools import islice, takewhile

from winded_bridge.live.messages import Missed
from winded_bridge.live.stored_outcomes import unpack
from winded_bridge.live.world import World

# A driver can only have failed to announce the results of its last moments.
MOST_RESULTS = 50


def since_the_save(world: World) -> list[Missed]:
    """Returns the latest session's results since the save, oldest first.

    There are none if another journal made the save.
    """
    session, stored = world.rows.latest_session(), world.saves.stored
    if session is None or stored is None or not world.seq_of_stamp(stored.stamp):
        return []
    rows = world.rows.events(session.first_seq, newest_first=True)
    newer = islice(takewhile(lambda row: row.stamp != stored.stamp, rows), MOST_RESULTS)
    return [Missed(row.id, row.seq, row.stamp, unpack(row.outcome)) for row in newer][::-1]
