import pytest

from tests.assistant.commands.talking import Talk


@pytest.fixture
def say(owner):
    return Talk(owner)


@pytest.fixture
def week(owner):
    dues = {
        "File taxes": "2027-01-04",
        "Call the plumber": "2027-01-06",
        "Call the bank": "2027-01-07T10:00",
        "Dentist": "2027-01-08T15:00",
        "交水电费": "2027-01-12",
    }
    return {title: owner.add(title, due=due) for title, due in dues.items()}
