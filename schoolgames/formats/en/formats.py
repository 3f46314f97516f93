"""Django's English is American, and the pages are British: the day first, and a 24-hour clock."""

DATE_FORMAT = "j F Y"
TIME_FORMAT = "H:i"
