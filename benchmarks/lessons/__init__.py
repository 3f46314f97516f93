"""Whole lessons, from signing in to the last game, with the wall and the projector open.

browser     cookies, pages and sockets, with nothing of the server's own code
tablet      a child, from their card to being signed out
classroom   a teacher with her two screens, and her class
slow_tablet one real page with a slow CPU, behind poor `wifi`; it is run by its own name
"""
