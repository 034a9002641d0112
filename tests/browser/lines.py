"""Bad networks, for a page's socket."""

_LAG = """(ms) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    setTimeout(() => this.readyState === this.OPEN && send.call(this, data), ms);
  };
}"""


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
