"""Prometheus metrics, which are served on a port of their own."""

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import choose_encoder

_SAVE_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.rooms = Gauge("passgo_rooms", "Rooms awake on this node.", registry=registry)
        self.sockets = Gauge("passgo_sockets", "Open sockets on this node.", registry=registry)
        self.actions = Counter("passgo_actions", "Game actions saved.", registry=registry)
        self.saves = Histogram(
            "passgo_save_seconds", "Time to save a room.", buckets=_SAVE_SECONDS, registry=registry
        )
        self.failures = Counter(
            "passgo_room_failures", "Steps that a room took back.", ["cause"], registry=registry
        )
        self.over_limit = Counter(
            "passgo_over_limit", "Requests and sockets refused by a limit.", registry=registry
        )
        for cause in ("store", "outdated", "bug"):
            self.failures.labels(cause)

    def app(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/metrics", self._scrape)
        return app

    async def _scrape(self, request: web.Request) -> web.Response:
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(self._registry), headers={"Content-Type": content_type})
