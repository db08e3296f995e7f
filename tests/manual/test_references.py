"""What the manual names exists, and what exists is in the manual."""

import re
from urllib.parse import unquote, urlsplit

import click
import pytest
from django.core.management import get_commands

from tests.manual.pages import PAGES, anchors, blocks, code_spans, links
from tests.support.common import CHECKOUT
from todo_ai import cli, config

RUNNING = CHECKOUT / "docs/running.md"
SETTING = re.compile(rf"{config.PREFIX}([A-Z_]*[A-Z])")
OPTION = re.compile(r"--[a-z][a-z-]*")
COMMANDS = cli.commands().commands

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def options_of(name):
    options = [each for each in COMMANDS[name].params if isinstance(each, click.Option)]
    return {spelling for each in options for spelling in (*each.opts, *each.secondary_opts)}


def code_lines(page):
    return [*code_spans(page), *"".join(blocks(page)).splitlines()]


def uses_of_commands(page):
    """Each one's name and options. In a code span, ours may stand without `todo-ai`."""
    after_program = [re.search(r"(?:^|bin/)todo-ai +([a-z].*)", each) for each in code_lines(page)]
    bare = [each for each in code_spans(page) if each.split()[0] in COMMANDS]
    uses = [*(found[1] for found in after_program if found), *bare]
    return [(each.split()[0], set(OPTION.findall(each))) for each in uses]


@each_page
def test_links_lead_somewhere(page):
    def is_broken(link):
        target = (page.parent / unquote(link.path)) if link.path else page
        return not target.exists() or (
            link.fragment and unquote(link.fragment) not in anchors(target)
        )

    local = [link for link in map(urlsplit, links(page)) if not link.scheme]
    assert [link.geturl() for link in local if is_broken(link)] == []


def test_the_readme_links_every_page():
    linked = {CHECKOUT / urlsplit(link).path for link in links(PAGES[0])}
    assert set(PAGES[1:]) - linked == set()


@each_page
def test_commands_and_their_options_exist(page):
    for name, options in uses_of_commands(page):
        if name in COMMANDS:
            assert options <= options_of(name), name
        else:
            assert name in get_commands()


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_with_its_options(name):
    listed = [options for each, options in uses_of_commands(RUNNING) if each == name]
    assert listed
    assert set().union(*listed) == options_of(name)


def test_make_targets_are_those_of_the_makefile():
    targets = re.search(r"\.PHONY:(.*)", (CHECKOUT / "Makefile").read_text())[1].split()
    lines = [line for page in PAGES for line in code_lines(page)]
    assert {line.split()[1] for line in lines if line.startswith("make ")} == set(targets)


def test_settings_that_are_named_exist():
    files = [*PAGES, *(CHECKOUT / name for name in (".env.example", "compose.yaml", "Dockerfile"))]
    named = {name for file in files for name in SETTING.findall(file.read_text())}
    of_tools = {name for name in named if f"{name}_".startswith(config.TOOL_SECRET)}
    assert named - of_tools - set(config.NAMES) == set()


def test_each_setting_is_listed():
    settings = {name.removesuffix("_FILE") for name in config.NAMES}
    assert settings - set(SETTING.findall(RUNNING.read_text())) == set()
