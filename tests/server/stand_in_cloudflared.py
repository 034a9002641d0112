"""A stand-in for cloudflared and for Cloudflare's edge, on loopback. It reaches nothing else.

`GET /stand-in/EVENT` makes it log an event, or exit. The folder STAND_IN gets notes of each run.
A file there named `offline` makes it fail at the start, and one named `slow` wait for `up`.
"""

import asyncio
import json
import os
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

REFUSAL = 'ERR Register tunnel error from server side error="Unauthorized: {}" connIndex=0'
EVENTS = {
    "drop": [
        'ERR Serve tunnel error error="no recent network activity" connIndex=0',
        "INF Retrying connection in up to 1s connIndex=0",
    ],
    "up": ["INF Registered tunnel connection connIndex=0 location=test01 protocol=quic"],
    "deleted": [REFUSAL.format("Tunnel not found"), "INF Retrying connection in up to 2s"],
    "refused": [REFUSAL.format("Failed to get tunnel"), "INF Retrying connection in up to 2s"],
    "exit": ["ERR no more connections active and exiting"],
}


def log(*lines):
    for line in lines:
        print("2026-01-01T00:00:00Z", line, file=sys.stderr, flush=True)


async def carry(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()


async def visit(name, target, reader, writer):
    first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    if event := first.split()[1].partition("/stand-in/")[2]:
        log(*EVENTS[event])
        writer.write(b"HTTP/1.0 204 No Content\r\n\r\n")
        writer.close()
        await writer.wait_closed()
        if event == "exit":
            os._exit(1)
        return
    sent = dict(line.split(": ", 1) for line in headers)
    visitor = sent.pop("Stand-In-Visitor", "198.51.100.1")
    sent |= {"Host": name, "X-Forwarded-Proto": "https", "CF-Connecting-IP": visitor}
    sent["X-Forwarded-For"] = ",".join(filter(None, [sent.get("X-Forwarded-For"), visitor]))
    sent["Connection"] = "Upgrade" if "Upgrade" in sent else "close"
    answers, requests = await asyncio.open_connection("127.0.0.1", target)
    requests.write("\r\n".join([first, *map(": ".join, sent.items()), "", ""]).encode())
    await asyncio.gather(carry(reader, requests), carry(answers, writer), return_exceptions=True)


async def serve(listener, name, slow):
    target = urlsplit(sys.argv[sys.argv.index("--url") + 1]).port
    server = await asyncio.start_server(lambda *ends: visit(name, target, *ends), sock=listener)
    log("INF |  Here is the tunnel:  |", f"INF |  https://{name}      |")
    log(*EVENTS["drop" if slow else "up"])
    await server.serve_forever()


def main():
    folder = Path(os.environ["STAND_IN"])
    log("INF See https://www.cloudflare.com/website-terms/", "INF Asking trycloudflare.com...")
    if (folder / "offline").exists():
        with (folder / "attempts").open("a") as attempts:
            attempts.write(".")
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    listener, run = socket.create_server(("127.0.0.1", 0)), len(list(folder.glob("*.json")))
    notes = {
        "port": listener.getsockname()[1],
        "pid": os.getpid(),
        "arguments": sys.argv[1:],
        "variables": list(os.environ),
    }
    slow = (folder / "slow").exists()
    (folder / f"{run}.json").write_text(json.dumps(notes))
    asyncio.run(serve(listener, f"stand-in-{run}.trycloudflare.com", slow))


if __name__ == "__main__":
    main()
