"""Run inside an installation: signs the named people in, and prints their session cookies.

Hashing a password takes half a second, so they share one hash and none has to sign in.
"""

import sys

from todo_ai.startup import set_up_django

set_up_django()

from django.contrib.auth.hashers import make_password  # noqa: E402
from django.test import Client  # noqa: E402

from reminders.models import User  # noqa: E402

password, *names = sys.argv[1:]
people = User.objects.filter(username__in=names)
people.update(password=make_password(password))
for person in people.order_by("id"):
    client = Client()
    client.force_login(person)
    print(client.session.session_key)
