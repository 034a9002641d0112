"""What a game costs in traffic, for a socket that asks for compression as browsers do."""

import asyncio
import socket
import struct

import aiohttp

from benchmarks.server.kit import FLAT_OUT, Figures, advance
from passgo.client.load import loading
from tools.servers import Node

_ACTIONS = 400
#: Where Linux's `tcp_info` has `tcpi_bytes_received`.
_RECEIVED_AT = 128


def _received(link: aiohttp.ClientWebSocketResponse) -> int:
    info = link.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 256)
    return int(struct.unpack_from("Q", info, _RECEIVED_AT)[0])


async def traffic() -> Figures:
    with Node(*FLAT_OUT) as node:
        async with loading([node.url], 1) as load, aiohttp.ClientSession() as http:
            (table,) = load.tables
            player, text = table.seats[0].connection, 0
            url = player.url(f"/api/rooms/{table.code}/socket")
            async with http.ws_connect(url, headers=player.headers, compress=15) as second_tab:
                await second_tab.send_json({"type": "hello", "protocol": 1})
                playing = asyncio.create_task(advance(load, _ACTIONS))
                async for message in second_tab:
                    text += len(message.data.encode())
                    if message.json()["game"]["step"] >= _ACTIONS:
                        break
                await playing
                yield {"actions": _ACTIONS, "text_bytes": text, "tcp_bytes": _received(second_tab)}
