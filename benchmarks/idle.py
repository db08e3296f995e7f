"""What `serve` costs with nothing to do, and whether stored reminders make a tick dearer."""

import subprocess
import sys
import time

import psutil

from benchmarks.stage import CHECKOUT, Stage, report

IDLE_SECONDS = 20


def run(stage: Stage) -> None:
    print("\nIdle serve, after some use")
    with stage.alone() as alone:
        server = psutil.Process(alone.start("serve").popen.pid)
        person = alone.person()
        for _ in range(100):
            person.read(person.add(due="2100-01-01"))
            alone.http("GET", "/sign-in/")
        before = sum(server.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        share = (sum(server.cpu_times()[:2]) - before) / IDLE_SECONDS
        megabytes = server.memory_info().rss / 1e6
    report("memory", f"{megabytes:.0f} MB", "150 MB", met=megabytes < 150)
    report("of one core", f"{share:.1%}", "2%", met=share < 0.02)

    print("\nA scheduler tick with a hundred, then a million, future reminders")
    with stage.alone() as alone:
        alone.run("migrate")
        for name, installation in (("SQLite", alone), ("PostgreSQL", stage.cluster)):
            command = [sys.executable, "-m", "benchmarks.tick"]
            output = subprocess.check_output(command, env=installation.environment, cwd=CHECKOUT)
            few, many = map(float, output.split())
            figure = f"{few * 1e6:.0f} to {many * 1e6:.0f} µs"
            report(name, figure, "the same, within 25%", met=many <= 1.25 * few)
