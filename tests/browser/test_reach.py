"""From a new account to a reminder on the device, and acting on it there."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import join
from tests.support.push import Subscription
from tests.support.servers import eventually, in_seconds

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"
# A browser's own push service is on the internet, so the loopback receiver stands in for it.
SUBSCRIBING = """
    PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
    speechSynthesis.speak = ({ text, lang }) => (window.spoken = [text, lang]);
"""
# Asked for its notifications while one is on its way to the screen, Chromium may forget that one.
NOTE_WHEN_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...all) => show(...all).then(() => (self.hasShown = true));
}"""
SHOWN = "async () => (await registration.getNotifications()).map((each) => each.body)"
PRESS = """async (action) => {
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification, action });
    await new Promise((resolve) => {
        event.waitUntil = resolve;
        dispatchEvent(event);
    });
}"""


def push_into(page, message):
    devtools = page.context.new_cdp_session(page)
    found = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and found)
    where = {"origin": found[0]["scopeURL"], "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(message)})


def test_a_first_reminder_reaches_the_device_and_its_button_works(alone, open_page, receiver):
    device = Subscription()
    fields = device.fields(f"{receiver.url}/push")
    page = open_page(permissions=["notifications"])
    page.add_init_script(
        SUBSCRIBING % json.dumps({"endpoint": fields.pop("endpoint"), "keys": fields})
    )
    join(page, alone.start("serve"))
    page.get_by_role("button", name="Remind me on this device").click()
    assert "test" in device.decrypt(receiver.wait_for(1)[0].raw)["body"]

    api = alone.client_of("ada")
    todo = api.add("给妈妈买药", due=in_seconds(0).isoformat())
    [worker] = page.context.service_workers
    worker.evaluate(NOTE_WHEN_SHOWN)
    push_into(page, device.decrypt(receiver.wait_for(2)[1].raw))
    eventually(lambda: worker.evaluate("self.hasShown"))
    assert "给妈妈买药" in worker.evaluate(SHOWN)[0]

    page.locator("#alerts").get_by_role("button", name="Read aloud").click()
    text, language = page.evaluate("spoken")
    assert (text.startswith("A reminder. 给妈妈买药, due today at"), language) == (True, "en")

    worker.evaluate(PRESS, "done")
    assert api.read(todo)["done"]
    assert worker.evaluate(SHOWN) == []


def test_set_up_names_what_stops_a_phone(alone, open_page):
    page = join(open_page(user_agent=IPHONE), alone.start("serve"))
    for script, fix in (
        ("delete window.PushManager", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "behind HTTPS"),
    ):
        page.add_init_script(script)
        page.goto(f"{alone.url}/settings/reminders/")
        expect(page.get_by_text(fix)).to_be_visible()
        expect(page.get_by_role("button", name="Remind me on this device")).to_be_hidden()
