"""Classes and who is in them.

`actions` holds each change to a class or a pupil, for the pages in `views` and for the API.
`rosters` reads class lists, and the other modules import them and move classes up.
"""
