"""The stated limits of an import. docs/importing.md lists them."""

MEGABYTE = 1024 * 1024

# Of a file, and of what is unpacked from a zip.
FILE_BYTES = 64 * MEGABYTE
TODOS = 200_000
LISTS = 1000
OCCURRENCES = 1_000_000
OCCURRENCES_OF_ONE = 20_000
ZIP_MEMBERS = 10_000
COLUMNS = 200
# Each line, cell or JSON value costs memory and time, however few bytes it takes.
LINES = 4_000_000
CELLS = 10_000_000
JSON_VALUES = 5_000_000
JSON_DEPTH = 100
CALENDAR_DEPTH = 10
LINES_OF_ONE = 10_000
# Of a cell, a line or a property. It is several times what a to-do's notes can hold.
VALUE_CHARACTERS = 100_000
