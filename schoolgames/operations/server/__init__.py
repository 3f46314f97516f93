"""The processes behind `serve`.

serving, welcome   starting everything, and what is printed then
http, origin, lifespan          a web process: pages, sockets' origin, background rounds
static_files       scripts, styles and pictures, compressed
loop, windows_loop   its event loop: TLS on one port, and what Windows needs
listening, certificate, encryption   the two ports, and what keeps staff on the encrypted one
firewall           whether another device has ever got through, and the rule for IT
worker, beat       the Celery worker, and the schedule that one of them keeps
"""
