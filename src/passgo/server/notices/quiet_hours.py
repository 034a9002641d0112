"""When a person's quiet hours are over, by the clocks of their own time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from passgo.server.store.notices import QuietHours

#: Every zone's hours begin at a multiple of this.
_QUARTER_HOUR = 900


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def first_allowed(quiet: QuietHours, date: float) -> float:
    """`date`, or else the end of the quiet hours that it is in.

    It goes in steps, since a change of the clocks can skip the last hour, or repeat it.
    """
    if length := (quiet.ends - quiet.begins) % 24:
        zone = ZoneInfo(quiet.zone)
        while (datetime.fromtimestamp(date, zone).hour - quiet.begins) % 24 < length:
            date = (date // _QUARTER_HOUR + 1) * _QUARTER_HOUR
    return date
