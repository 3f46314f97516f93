"""A teacher's pages, with a module for each. They parse, call one action or query, and render.

Her week begins at the `dashboard`, which leads to a `child`, to `facts`, and to setting `work`.
She sets homework in `assignments`, `groups` and `plans`, prints and marks it in `sheets`, and
reads scores in `timed_checks`.
`lessons` holds the wall, beside the `projector`. For parents there are `reports`, `notes` and
`families`. The school's own affairs are `year_end`, `retention`, `personal_data`, `times_tables`
and `coordinator`.
"""
