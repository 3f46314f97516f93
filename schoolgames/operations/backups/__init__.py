"""Backups, and the way back from one.

backups.py     makes one, on request or daily, and expires old ones
archive.py     the zip file
recovery.py    the code that opens encrypted copies
elsewhere.py   the second folder and downloads
views.py       the administrator's page, and restoring on the set-up page, with forms.py
copying.py     copies rows between SQLite and PostgreSQL
keys.py        which key the data goes with, and going on with another
restoring.py   puts a backup in place, and erases and revokes again what had been
"""
