"""Import and export.

A file comes in through three packages, in this order, and leaves through the fourth:

    reading/     bytes into text, and the tables, dates and JSON that formats share
    formats/     a reader for each app, which yields neutral `records`
    importing/   checks the records, finds those that are here already, writes them, undoes
    exporting/   a writer for each format, and the calendar feed
"""
