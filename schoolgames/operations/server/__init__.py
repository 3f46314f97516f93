"""The processes behind `serve`.

serving, welcome   starting everything, and what is printed then
http, origin, layer, lifespan   a web process: pages, sockets' origin, messages, background rounds
static_files       scripts, styles and pictures, compressed
windows_loop       a web process's event loop on Windows
worker, beat       the Celery worker, and the schedule that one of them keeps
"""
