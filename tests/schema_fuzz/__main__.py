"""Further arguments go to schemathesis, as in `make fuzz ARGS="--seed 7"`."""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.installation import Installation
from tests.support.receiver import Receiver

# In an environment of its own, so that the ordinary tests do not have to install it.
SCHEMATHESIS = [Path(sys.executable).with_name("uv"), "tool", "run", "schemathesis@4.32.5", "run"]
OPTIONS = [
    "--checks=not_a_server_error,response_schema_conformance",
    "--phases=examples,coverage,fuzzing",
    "--max-examples=20",
    "--request-timeout=10",
    "--max-redirects=0",
    "--continue-on-failure",
    "--suppress-health-check=all",
]

with (
    tempfile.TemporaryDirectory() as folder,
    closing(Installation(Path(folder), REQUESTS_A_MINUTE=1_000_000)) as installation,
    closing(Receiver()) as receiver,
):
    installation.start("serve")
    installation.run("adduser", "ben")
    token = installation.person("ada", "--admin").token
    command = [*SCHEMATHESIS, f"{installation.url}/api/schema/", *OPTIONS, *sys.argv[1:]]
    command += ["--header", f"Authorization: Bearer {token}"]
    hooks = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("hooks.py"))}
    places = {"FUZZ_SERVER": installation.url, "FUZZ_TOKEN": token, "FUZZ_RECEIVER": receiver.url}
    sys.exit(subprocess.call(command, cwd=folder, env=os.environ | hooks | places))
