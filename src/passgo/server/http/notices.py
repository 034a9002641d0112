"""The routes by which someone chooses how notices reach them."""

from aiohttp import web

routes = web.RouteTableDef()
