"""A chat model on an OpenAI-compatible server that the user names. Its reply is data, and a failure is one message."""

import os
from collections.abc import Sequence
from ipaddress import ip_address
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from dlm4g.errors import Dlm4gError, first_line

KEY = "DLM4G_API_KEY"  # not OPENAI_API_KEY, or one provider's key would go to whichever server is named
TIMEOUT = 600.0  # seconds
LONGEST = 200_000  # characters of a reply
QUOTED = 300  # characters of a server's own words in a message
SHORTEST_SECRET = 12  # characters; a shorter key, such as "none", may be a word of an honest reply

_HEADERS = {"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "user-agent"}


class Reply(NamedTuple):
    """What a model wrote, less its thinking. The text of a refusal is its reason, if it gave one."""

    text: str
    ending: Literal["whole", "cut", "refused"]


class _Message(BaseModel):
    content: str | None = Field(default=None, max_length=LONGEST)
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Chat:
    """Making one sends nothing. Requests go to `url` alone, and a failed one is sent again `retries` times."""

    def __init__(self, url: str, model: str, timeout: float = TIMEOUT, retries: int = 0) -> None:
        self.url, self.model, self.timeout = _checked(url), model, timeout
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise Dlm4gError(f"{KEY} holds a line break or another character that no key has")
        if not model.strip():
            raise Dlm4gError("the chat model's name is empty")
        if not 0 < timeout <= 86_400:
            raise Dlm4gError(f"the timeout is {timeout:g} seconds, and must be above 0 and at most a day")
        try:
            import openai
        except ModuleNotFoundError:
            raise Dlm4gError("a chat model needs the extra `chat`, which `pip install openai` provides") from None

        self._is_local = _is_loopback(self.url)
        connection = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=not self._is_local,  # so that no proxy sees what is meant for this machine
            event_hooks={"request": [self._set_headers]},
        )
        self._client = openai.OpenAI(
            base_url=self.url, api_key="unused", timeout=timeout, max_retries=retries, http_client=connection
        )

    def __str__(self) -> str:
        return f"{self.model} at {self.url}"

    @property
    def route(self) -> str:
        """Say how requests travel, and whether a key goes with them."""
        way = "encrypted" if self.url.lower().startswith("https:") else "NOT encrypted"
        return f"{'on this machine' if self._is_local else way}, with {f'the key in {KEY}' if self._key else 'no key'}"

    def reply(self, messages: Sequence[Any], **settings: Any) -> Reply:
        """Send a conversation, with `settings` such as `max_tokens`, and return the model's next turn."""
        import openai

        try:
            sent = self._client.chat.completions.create(model=self.model, messages=messages, **settings)
            choice = _Completion.model_validate(sent, from_attributes=True).choices[0]
        except openai.APITimeoutError:
            raise Dlm4gError(f"{self} timed out: it sent nothing for {self.timeout:g} seconds") from None
        except openai.APIConnectionError as error:
            cause = self.quoted(first_line(error.__cause__ or error))
            raise Dlm4gError(f"the connection to {self.url} failed ({cause}); is the server running?") from None
        except openai.APIStatusError as error:
            raise Dlm4gError(self._explained(error)) from None
        except ValueError:
            expected = f"chat reply of up to {LONGEST:,} characters"
            raise Dlm4gError(
                f"{self.url} sent no {expected}; is it the API's address, which often ends in /v1?"
            ) from None
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Reply(choice.message.refusal or "", "refused")
        text = (choice.message.content or "").rpartition("</think>")[2].strip()
        if len(self._key) >= SHORTEST_SECRET:
            text = text.replace(self._key, KEY)
        return Reply(text, "cut" if choice.finish_reason == "length" else "whole")

    def quoted(self, words: str) -> str:
        """Make a server's words fit for a message: one short line, without the key."""
        line = " ".join((words.replace(self._key, KEY) if self._key else words).split())
        return line if len(line) <= QUOTED else f"{line[:QUOTED]}…"

    def _set_headers(self, request: Any) -> None:
        """Send our key alone. The client would add a description of this machine, and the OPENAI_* variables."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _explained(self, error: Any) -> str:
        """Say what an HTTP error means for the user."""
        status, body = error.status_code, error.body
        words = self.quoted(str((body.get("message") or body) if isinstance(body, dict) else body or ""))
        said = f"HTTP {status}: {words}" if words else f"HTTP {status}"
        if status == 401:  # its words are left out, since they often hold a part of the key
            return f"{self.url} rejected the key in {KEY}" if self._key else f"{self.url} needs a key; set {KEY}"
        if status == 404:
            return f"{self} was not found ({said}); check the model's name and the address, which often ends in /v1"
        if status == 429:
            seconds = error.response.headers.get("retry-after", "")
            when = f"in {seconds[:9]} seconds" if seconds.isdecimal() else "later"
            return f"{self} is over its rate limit or quota ({said}); try again {when}"
        if status < 400:
            target = self.quoted(error.response.headers.get("location", "another address"))
            return f"{self.url} redirects to {target}, and nothing is sent to an address that you did not give"
        return f"{self} {'rejected the request' if status < 500 else 'failed'} ({said})"


def _checked(url: str) -> str:
    """Return the base of an API's address. A faulty one is not quoted, since it may hold a key."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not (is_whole and url.isascii() and url.isprintable() and " " not in url):
        raise Dlm4gError("a chat server's address is a whole URL, such as http://localhost:8080/v1")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise Dlm4gError(f"a chat server's address takes no user, password or query; a key goes in {KEY}")
    return url.rstrip("/").removesuffix("/chat/completions")


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0 as their address
