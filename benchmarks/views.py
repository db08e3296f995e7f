"""How each view's time grows with its to-dos, and what a first visit downloads."""

import json
import re
import subprocess
from contextlib import ExitStack
from statistics import median
from urllib.parse import urljoin

import requests

from benchmarks.stage import Stage, report
from benchmarks.tools import ask, start_caller
from tests.support.common import PASSWORD

# They read every open to-do, so they are shown but have no target.
READ_EVERYTHING = ("Next", "search")
ROUNDS = 25
MOST_GROWTH = 1.5
MOST_KILOBYTES = 150
REFERENCE = re.compile(r'"(/static/[^"]+|\./[\w-]+\.js|/manifest\.webmanifest|/sw\.js|/offline/)"')


def run(stage: Stage) -> None:
    """Each size has its own database and process. They take turns, so noise hits both alike."""
    for database in ("SQLite", "PostgreSQL"):
        print(f"\nViews on {database}: holding 100 to-dos, then 10,000")
        with ExitStack() as stack:
            callers = [
                start_caller(stage, stack, database, count, "benchmarks.view_requests")
                for count in (100, 10_000)
            ]
            for label in [json.loads(each.stdout.readline()) for each in callers].pop():
                _compare(label, callers)
    _weigh_first_load(stage)


def _compare(label: str, callers: list[subprocess.Popen[str]]) -> None:
    rounds = [[ask(each, label) for each in callers] for _ in range(ROUNDS)]
    few, many = (median(took for took, _ in size) for size in zip(*rounds, strict=True))
    queries = [count for _, count in rounds[-1]]
    figure = f"{few:.1f}, {many:.1f} ms ({many / few:.2f}x); {queries[0]}, {queries[1]} queries"
    met = many <= MOST_GROWTH * few and queries[0] == queries[1]
    report(label, figure, f"{MOST_GROWTH}x", met=None if label in READ_EVERYTHING else met)


def _weigh_first_load(stage: Stage) -> None:
    """A full Today, and every file that it or one of its scripts names."""
    with stage.alone() as installation, requests.Session() as browser:
        installation.start("serve")
        link = re.search(r"http\S+", installation.run("adduser", "ada"))[0]
        browser.get(link)
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post(link, token | {"password": PASSWORD})
        for number in range(50):
            line = {"text": f"Renew insurance {number} today 11pm p2 @home"}
            browser.post(
                f"{installation.url}/todos/",
                line | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]},
                allow_redirects=False,
            ).raise_for_status()
        sizes, waiting = {}, {f"{installation.url}/"}
        while waiting:
            url = waiting.pop()
            sizes[url] = len(browser.get(url, stream=True).raw.read())
            named = {urljoin(url, each) for each in REFERENCE.findall(browser.get(url).text)}
            waiting |= named - sizes.keys()
    kilobytes = sum(sizes.values()) / 1000
    figure = f"{kilobytes:.0f} kB in {len(sizes)} files"
    print()
    report("first load, compressed", figure, f"{MOST_KILOBYTES} kB", met=kilobytes < MOST_KILOBYTES)
