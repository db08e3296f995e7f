"""The package works away from its checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.common import CHECKOUT, need


def run(*command, **options):
    # Compiling the build tools, which pip fetches afresh, would take longer than the build.
    environment = os.environ | {"PIP_COMPILE": "false"}
    subprocess.run(command, check=True, capture_output=True, env=environment, **options)


@pytest.fixture
def source(tmp_path):
    """A repository of the working tree, with nothing built."""
    need("git", "git")
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "*.mo", "__pycache__"))
    shutil.copy(CHECKOUT / ".gitignore", source)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=source)
    return source


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_it_serves_pages_in_chinese(brand_new, source, tmp_path, way):
    pip = [sys.executable, "-m", "pip"]
    if way == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    package = next(tmp_path.glob("*.whl")) if way == "wheel" else f"git+{source.as_uri()}"
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    run(*pip, "--python", environment / "bin/python", "install", "--no-deps", package)
    shutil.rmtree(source)
    # The dependencies are borrowed. A folder named in a .pth file brings no .pth of its own.
    site_packages = next(environment.glob("lib/*/site-packages"))
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    brand_new.program = [str(environment / "bin/todo-ai")]
    link = re.search(r"/join/\S+", brand_new.start("serve").output)
    page = brand_new.http("GET", link[0], headers={"Accept-Language": "zh-CN"}).text
    assert "创建账户" in page
    assert brand_new.http("GET", re.search(r'href="(\S+css)"', page)[1]).ok
    ada = brand_new.person()
    assert "test" in ada.post(f"destinations/{ada.webhook(brand_new.url)['id']}/test/")["text"]
