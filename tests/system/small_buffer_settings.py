"""The real settings, with send buffers that a few snapshots fill. The usual ones hold megabytes."""

import socket

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from schoolgames.settings import *  # noqa: F403

_connection_made = WebSocketsSansIOProtocol.connection_made


def _with_small_buffers(protocol, transport):
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    transport.set_write_buffer_limits(high=1)
    _connection_made(protocol, transport)


WebSocketsSansIOProtocol.connection_made = _with_small_buffers
