"""An admin's own wording."""

import pytest
from django.utils import timezone

from reminders.errors import DeniedError, InvalidError
from reminders.models import WordingOverride
from reminders.services import wordings
from reminders.wording.overrides import PLACEHOLDERS

NOW = "2027-01-06T16:00"


def override(template, source, channel="standard", language="en"):
    return wordings.Override(template=template, source=source, channel=channel, language=language)


def save(person, *arguments, **options):
    wordings.save(person.user, override(*arguments, **options), timezone.now())


def test_it_changes_one_channel_and_language_everywhere(sender, admin, owner, clock, receiver):
    save(admin, "todo", "{% if urgent %}NOW {% endif %}{{ title }} @ {{ due }}", channel="mobile")
    save(admin, "todo", "别的", channel="mobile", language="zh-hans")
    owner.webhook(receiver.url, channel="mobile")
    added = owner.use(
        "add-todos", "channel=mobile", todos=[{"title": "{{7*7}}", "when": NOW, "priority": "high"}]
    )
    clock.tick()

    assert receiver.wait_for(1)[0].body["text"] == "NOW {{7*7}} @ today 16:00"
    assert added["template"]["text"].startswith("NOW {{7*7}} @ today 16:00")
    assert owner.feed()[0]["text"].startswith("[Urgent]")


@pytest.mark.parametrize("template", PLACEHOLDERS)
def test_every_placeholder_of_every_template_works(admin, template):
    source = "Own" + "".join(f" {{{{ {name} }}}}" for name in PLACEHOLDERS[template])
    now = timezone.now()
    assert all(
        text.startswith("Own")
        for text in wordings.preview(admin.user, override(template, source), now)
    )
    for channel in ("standard", "mobile", "voice"):
        for language in ("en", "zh-hans"):
            assert all(wordings.preview(admin.user, override(template, "", channel, language), now))


@pytest.mark.parametrize(
    "source",
    [
        "{{ title.upper() }}",
        "{{ title.__class__ }}",
        "{{ title | upper }}",
        "{{ title * 99 }}",
        "{% for each in title %}x{% endfor %}",
        "{% include 'words/en.jinja' %}",
        "{% set title = 1 %}x",
        "{{ password }}",
        "{{ self }}",
        "{% if urgent %}unclosed",
        "{% if urgent %}blank otherwise{% endif %}",
        "{% if title > 3 %}x{% endif %}y",
        "{{ " + "(" * 900 + "title" + ")" * 900 + " }}",
    ],
)
def test_anything_but_placeholders_and_if_is_refused(admin, source):
    with pytest.raises(InvalidError):
        save(admin, "deadline", source)
    assert not WordingOverride.objects.exists()


def test_one_that_fails_on_a_real_todo_falls_back(admin, owner, clock):
    save(admin, "deadline", "{% if title != 'Odd' %}Own {{ title }}{% endif %}")
    owner.add("Odd", due=NOW)
    owner.add("Usual", due=NOW)
    clock.tick()
    assert {each["text"] for each in owner.feed()} == {"To-do: Odd, due today 16:00", "Own Usual"}


def test_only_an_admin_saves_and_a_blank_one_restores_the_default(admin, owner):
    with pytest.raises(DeniedError):
        save(owner, "test", "Mine")
    save(admin, "todo_count", "{{ count }} left")
    assert owner.use("find-todos")["template"]["text"] == "0 left"
    save(admin, "todo_count", " ")
    assert owner.use("find-todos")["template"]["text"] == "You have 0 to-dos"
