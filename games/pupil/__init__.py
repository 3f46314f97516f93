"""A pupil's pages, the socket to their table (`consumer`), and its check-up (`watcher`)."""
