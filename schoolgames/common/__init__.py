"""Helpers that know nothing of either app, so that anything may import them.

threads, outages, process_stats        database work in a web process, and how it is going
pace_of_pages                          marks the routes that run on other threads than is usual
local_layer                            news between the sockets of an embedded server
write_lock                             getting SQLite's one write lock soon
data_folder, digests, schema           the installation's folder, its key, and its data's version
damage, disk, write_ahead_log          keeping the database's files safe
service_urls, mail_server, smtp        reaching the database, Redis and the mail server
commands, streams, logs                the command line's base class, and what is printed
dataclass_json                         typed values to and from JSON
forms, downloads, network, pdf         for pages
"""
