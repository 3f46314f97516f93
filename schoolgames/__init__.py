"""The project: settings, routes, the command line and what all pages share."""
