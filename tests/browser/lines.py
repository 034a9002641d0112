"""Bad networks, for a page's socket and its fonts."""

import contextlib

_LAG = """(ms) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    setTimeout(() => this.readyState === this.OPEN && send.call(this, data), ms);
  };
}"""
# Safari has these events, and never sends them.
_NO_FONT_EVENTS = """for (const type of ["loading", "loadingdone", "loadingerror"]) {
  document.fonts.addEventListener(type, (event) => event.stopImmediatePropagation());
}"""
_DRAWN = """async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""


@contextlib.contextmanager
def late_fonts(page):
    """Loads the page again. Its fonts come when the block ends, and as quietly as in Safari."""
    held = []
    page.add_init_script(_NO_FONT_EVENTS)
    page.route("**/*.woff2", lambda font: font.continue_() if held is None else held.append(font))
    page.reload(wait_until="commit")
    yield
    page.evaluate(_DRAWN)
    assert page.evaluate("document.fonts.status") == "loading"
    waiting, held = held, None
    for font in waiting:
        font.continue_()


def lag(page, round_trip_ms):
    page.add_init_script(f"({_LAG})({round_trip_ms})")


class SlowLine:
    """Holds back what a page sends on its socket, as a slow network would."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, socket):
        self._server = socket.connect_to_server()
        socket.on_message(self._send)

    def _send(self, message):
        if self.held is None:
            self._server.send(message)
        else:
            self.held.append(message)

    def __enter__(self):
        self.held = []

    def __exit__(self, *_):
        held, self.held = self.held, None
        for message in held:
            self._server.send(message)
