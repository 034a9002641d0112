"""`POST /api/analysis`: the position at a record's end. It reads no room, and stores nothing."""

import msgspec
from aiohttp import web

from passgo.analysis.position_report import Question
from passgo.server.errors import HttpError
from passgo.server.http.api import required_person
from passgo.server.http.identity import device_of
from passgo.server.http.lookup import HUB
from passgo.server.http.uploads import record_in_lane
from passgo.server.jobs.analysis_tasks import encoded_analysis
from passgo.text.phrase import phrase, verbatim


def _question(request: web.Request) -> Question:
    """Each parameter's value is JSON. Those that `Question` does not know are ignored."""
    given = {}
    for field in msgspec.structs.fields(Question):
        if (text := request.query.get(field.name)) is not None:
            try:
                given[field.name] = msgspec.json.decode(text, type=field.type)
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                raise HttpError(400, verbatim(f"{field.name}: {error}"[:300])) from None
    return Question(**given)


async def post_analysis(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    if await hub.password.is_needed(device_of(request)):
        raise HttpError(401, phrase("error.password"))
    hub.limiter.pace("changes", person, "analysis")
    # A class may share an address, but a new cookie costs nothing, so that has a limit too.
    if address := hub.limiter.address(request):
        hub.limiter.pace("analyses", address)
    question = _question(request)
    async with record_in_lane(request, analysis=True) as (data, lane):
        body = await lane.run(encoded_analysis, data, question, hub.resources.model)
    return web.Response(body=body, content_type="application/json")
