import re

from django.utils import timezone

from reminders.models import Heartbeat
from tests.support.model_server import calls, says
from tests.support.servers import eventually, free_port


def words(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_a_stopped_scheduler_and_its_backlog_show(owner, desk, clock):
    assert "Never seen" in desk.read("")
    owner.add(due="2027-01-06T16:01")
    Heartbeat.objects.create(role="scheduler", seen=timezone.now())
    assert "Keeping up" in desk.read("")
    clock.skip(minutes=6)
    page = words(desk.read(""))
    assert "Scheduler Stopped" in page
    assert "Reminders waiting 1 Needs attention The oldest has waited 5 min." in page


def test_lateness_is_charted_by_the_hour(owner, desk, clock):
    for due, fired in [("16:10", "16:10:02"), ("16:20", "16:20:06"), ("17:30", "17:40:00")]:
        owner.add(due=f"2027-01-06T{due}")
        clock.tick(f"2027-01-06T{fired}")
    assert "Worst 17:00 1 10 min 10 min 16:00 2 4 s 6 s" in words(desk.read(""))


def test_a_failing_destination_shows_and_its_delivery_is_retried(sender, owner, desk, receiver):
    receiver.status = 503
    owner.post(f"destinations/{owner.webhook(receiver.url, name='Kitchen')['id']}/test/")
    owner.delivery(state="failed")
    assert "Kitchen" in desk.read("")
    [key] = re.findall(r'name="_selected_action" value="(\d+)"', desk.read("reminders/delivery/"))
    receiver.status = 200
    assert "Queued again: 1." in desk.act("reminders/delivery/", "retry", key)
    owner.delivery(state="sent")
    eventually(lambda: "None is failing" in desk.read(""))


def test_the_mail_button_sends_real_mail(desk, mailbox, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    assert "took a message" in desk.post("", test="mail", address="root@example.org")
    assert mailbox.wait_for(1)[0]["To"] == "root@example.org"
    assert "valid email" in desk.post("", test="mail", address="a@example.org\nBcc: b@example.org")
    settings.EMAIL_PORT = free_port()
    failed = desk.post("", test="mail", address="root@example.org")
    assert ("did not take it" in failed, 'value="root@example.org"' in failed) == (True, True)


def test_the_model_button_asks_for_a_tool_call(desk, model):
    model.script = [calls("ping", {}), says("Pong"), 401]
    for outcome in ("called a tool", "did not call", "refused the key"):
        html = desk.post("", test="model")
        assert (outcome in html, "sk-ours" in html) == (True, False)
