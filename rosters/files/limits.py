"""How much of a file is read. Each limit is far above any real roster."""

MEGABYTE = 1024 * 1024
# In base 64, the largest file must still fit in the 2.5 MB that Django allows a form.
MOST_BYTES = 3 * MEGABYTE // 2
MOST_UNPACKED = 10 * MEGABYTE
MOST_ZIPPED_FILES = 500
MOST_SHEETS = 50
MOST_ROWS = 2100  # A full catalogue, with its headings.
MOST_COLUMNS = 100
MOST_DEPTH = 64
MOST_ELEMENTS = 50_000
