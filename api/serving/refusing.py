"""Problems that are answered on the event loop, without Flask."""

import msgspec

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.serving.asgi import Message
from api.serving.bridge import Answer
from api.serving.guards import SECURITY_HEADERS
from api.web.context import choose_language
from api.web.problems import problem_for


def with_security(headers: dict[str, str]) -> list[tuple[bytes, bytes]]:
    return [
        (name.lower().encode(), value.encode())
        for name, value in (SECURITY_HEADERS | headers).items()
    ]


def answer_to(error: Exception, scope: Message, route: str) -> Answer:
    accepted = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    problem = problem_for(error, Voice(language(choose_language(None, accepted))))
    headers = with_security(problem.headers | {"Content-Type": "application/problem+json"})
    return Answer(problem.status, headers, msgspec.json.encode(problem.document()), route)
