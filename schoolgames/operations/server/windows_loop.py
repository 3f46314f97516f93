"""An event loop for Windows that outlives a tablet that drops off the network.

Python's own closes the port for good when a connection is reset while it is being accepted
(CPython issue 93821). Its selector loop does not, but holds only 512 sockets.
"""

import asyncio
import signal
import socket
import sys
import threading
from typing import Any

assert sys.platform == "win32"

RETRY_SECONDS = 0.1
OTHER_RESETS = (59, 64, 10057)  # ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and WSAENOTCONN


def _is_hang_up(error: object) -> bool:
    winerror = getattr(error, "winerror", None)
    return isinstance(error, ConnectionError) or winerror in OTHER_RESETS


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_next(listener))

    async def _accept_next(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _is_hang_up(error):
                    await asyncio.sleep(RETRY_SECONDS)


class Loop(asyncio.ProactorEventLoop):
    def __init__(self) -> None:
        super().__init__(_Proactor())
        if threading.current_thread() is threading.main_thread():
            # A loop that is too busy to be woken needs no waking, nor a traceback at Ctrl-C.
            signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        if not _is_hang_up(context.get("exception")):
            super().default_exception_handler(context)
