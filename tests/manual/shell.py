"""Runs a shell session from the manual against an installation."""

import os
import re
import sys
from json import JSONDecoder
from pathlib import Path

USUAL_ADDRESS = "http://127.0.0.1:8000"


def run(installation, session, stand_ins=None, **variables):
    """What it printed. Any command that fails fails the test."""
    process = start(installation, session, stand_ins, **variables)
    status = process.popen.wait(60)
    assert status == 0, process.output
    return process.output


def start(installation, session, stand_ins=None, **variables):
    """`stand_ins` replace what a reader would fill in, such as a path or a server's address."""
    stand_ins = {USUAL_ADDRESS: installation.url} | (stand_ins or {})
    for written, ours in stand_ins.items():
        session = session.replace(written, str(ours))
    for address in re.findall(r"\w+://[^\s\"']+", session):
        assert any(str(ours) in address for ours in stand_ins.values()), f"{address} is not ours"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # Written to a file, curl's answer would be mixed with a progress meter.
    (installation.folder / ".curlrc").write_text('no-progress-meter\nnoproxy = "*"\n')
    ours = {"PATH": path, "CURL_HOME": str(installation.folder)}
    environment = installation.environment | ours | variables
    return installation.spawn(["bash", "-e", "-c", session], env=environment)


def answers(output):
    """The JSON objects among what was printed."""
    found, end = [], 0
    while (at := output.find("{", end)) >= 0:
        value, end = JSONDecoder().raw_decode(output, at)
        found.append(value)
    return found
