"""Fetches exports over REST, and reads them with other people's parsers."""

import csv
import io
import json

from icalendar import Calendar


def download(person, format):
    response = person.request("GET", f"exports/{format}/")
    assert response.status_code == 200
    return response.getvalue()


def as_json(person):
    return json.loads(download(person, "json"))


def csv_rows(person):
    return list(
        csv.DictReader(io.StringIO(download(person, "csv").decode("utf-8-sig"), newline=""))
    )


def vtodos(person):
    """By title."""
    return {str(todo["SUMMARY"]): todo for todo in parsed(download(person, "ics")).todos}


def parsed(data):
    calendar = Calendar.from_ical(data)
    assert not [error for part in calendar.walk() for error in part.errors]
    assert not calendar.get_missing_tzids()
    return calendar
