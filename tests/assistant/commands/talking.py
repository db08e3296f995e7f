"""Plain commands go through the chat endpoint, with no model set."""


class Talk:
    """One conversation."""

    def __init__(self, person, channel="standard"):
        self.person, self.body = person, {"channel": channel}

    def __call__(self, message):
        answer = self.person.post("chat/", message=message, **self.body)
        self.body["conversation"] = answer["conversation"]
        assert answer["source"] == "local"
        return answer


def tools(answer):
    return [result["metadata"]["tool"] for result in answer["results"]]


def only_todo(person):
    (todo,) = person.get("todos/")["results"]
    return todo
