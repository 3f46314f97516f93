"""All that is stored about one child: exporting, merging and erasing it."""
