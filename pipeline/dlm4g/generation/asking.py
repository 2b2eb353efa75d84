"""A served chat model writes a phrases file, and revises it after reading what a check found."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from dlm4g.errors import Dlm4gError
from dlm4g.generation.profile import CODED
from dlm4g.generation.workbench import Report, Workbench
from dlm4g.phrases import amending
from dlm4g.phrases.faults import Fault
from dlm4g.phrases.file import RELATIONS, SUBJECT, VALUES, Phrases
from dlm4g.phrases.keys import relation_key
from dlm4g.runtime.chat import TIMEOUT, Chat
from dlm4g.runtime.console import note

REVISIONS = 2


class Answer(NamedTuple):
    """The text of a phrases file, and its check on every row."""

    text: str
    report: Report


class Unsound(Dlm4gError):
    """Raised when the best of a model's answers still has errors. It is in `answer`, to be mended by hand."""

    def __init__(self, message: str, answer: Answer) -> None:
        super().__init__(message)
        self.answer = answer


def ask(
    bench: Workbench,
    url: str,
    model: str,
    *,
    revisions: int = REVISIONS,
    timeout: float = TIMEOUT,
    max_tokens: int | None = None,
) -> Answer:
    """Return a phrases file with no error from the `model` at `url`, or raise. What is sent is first noted."""
    if revisions < 0:
        raise Dlm4gError(f"the number of revisions is {revisions}, and must be at least 0")
    if max_tokens is not None and max_tokens < 1:
        raise Dlm4gError(f"the limit of tokens is {max_tokens}, and must be at least 1")
    if not bench.columns:
        raise Dlm4gError(f"{bench.name} has no fact that is to be said, so there is nothing to ask for")
    if (subject := bench.profile.subject) and bench.content.phrases.skips(relation_key(subject)):
        raise Dlm4gError(f"{subject} is skipped, but names the rows and would be sent; choose another as the subject")
    return _Conversation(bench, Chat(url, model, timeout), max_tokens).answer(revisions)


class _Attempt(NamedTuple):
    """An answer as it was checked. Its report is for the model, so it names nothing that is left out."""

    reply: str
    phrases: Phrases
    report: Report
    left_out: list[str]  # which depends on the column that it names the rows by

    @property
    def badness(self) -> tuple[bool, bool, int]:
        """Rank it. Errors are counted last, since a file that cannot be read or tried shows only its first."""
        return not self.phrases.text, bool(self.phrases.faults) or not self.report.checked, len(self.report.errors)


class _Conversation:
    """Each request holds the prompt and, for a revision, only the last answer and its report."""

    def __init__(self, bench: Workbench, chat: Chat, max_tokens: int | None) -> None:
        self.bench = copy(bench)  # since a check profiles it anew for an answer that names another subject
        self.chat, self.own = chat, bench.content.phrases
        self.settings: dict[str, Any] = {"max_tokens": max_tokens} if max_tokens else {}
        self.columns = [column.name for column in bench.columns]
        self.subject = bench.profile.subject

    def answer(self, revisions: int) -> Answer:
        """Return the best answer. The model revises once in any case, and then for as long as errors remain."""
        prompt = [{"role": "user", "content": self.bench.prompt()}]
        note(self._notice(revisions))
        best = last = self._attempt(prompt, 1)
        for number in range(2, revisions + 2):
            turns = [{"role": "assistant", "content": last.reply}, {"role": "user", "content": str(last.report)}]
            try:
                last = self._attempt([*prompt, *turns], number)
            except Dlm4gError as error:
                if not best.phrases.text:
                    raise
                note(f"warning: answer {number - 1} is not revised, since {error}")
                break
            best = min(last, best, key=lambda attempt: attempt.badness)
            if not best.report.errors:
                break
        return self._finished(best)

    def _notice(self, revisions: int) -> str:
        """Say what goes where."""
        columns = ", ".join(filter(None, [self.subject, *self.columns]))
        lines = [
            f"Sending to {self.chat} ({self.chat.route}):",
            f"  the name {self.bench.name}, and these columns, each with its range and up to {CODED} values: {columns}",
            f"  {len(self.bench.rows)} of its {self.bench.profile.count:,} rows, at most, in each request",
        ]
        if revisions:
            lines.append(
                f"  for each revision (at most {revisions}), the faults, with cells and rows' names as examples"
            )
        if left_out := self._left_out():
            lines.append(f"Not sent: {', '.join(left_out)}")
        return "\n".join(lines)

    def _left_out(self) -> list[str]:
        """Return the relations that the user has asked to leave out, in whichever way."""
        profile = self.bench.profile
        names = {key: name for key, name in self.own.spelled.items() if self.own.skips(key)} | self.bench.content.skip
        names |= {key: name for key, name in profile.relations.items() if key not in profile.columns}
        return list(names.values())

    def _attempt(self, messages: list[dict[str, str]], number: int) -> _Attempt:
        """Ask once, and check the answer."""
        text, ending = self.chat.reply(messages, **self.settings)
        if ending == "refused":
            raise Dlm4gError(f"{self.chat} refused to answer: {self.chat.quoted(text) or 'its filter stopped it'}")
        if ending == "cut":
            advice = "raise --ask-tokens or the server's context size, or send fewer columns"
            raise Dlm4gError(f"the answer of {self.chat} was cut off at a limit of tokens; {advice}")
        if not text:
            raise Dlm4gError(f"the answer of {self.chat} was empty")
        phrases = Phrases.parse(text)
        if phrases.text and not phrases.faults:
            phrases = amending.with_settings(phrases, self.own, self.columns)
        report = self._checked(phrases)
        note(f"Answer {number} has errors: {len(report.errors)}, warnings: {len(report.faults) - len(report.errors)}.")
        return _Attempt(text, phrases, report, self._left_out())

    def _checked(self, phrases: Phrases) -> Report:
        """Check an answer, and hold it to more than a user's own file: it must have a text, and may skip nothing."""
        if not phrases.text:
            return Report(phrases.faults or [Fault(0, "the answer needs `version: 2` and a `text`")], [], 0)
        if not self._may_name_rows(phrases.subject.column):
            return self._misnamed(phrases)
        report = self.bench.check(phrases, every_row=True)
        if not report.checked:  # the reader's message may list the whole header
            return self._misnamed(phrases)
        return report._replace(faults=sorted([*report.faults, *self._omissions(phrases)]))

    def _may_name_rows(self, column: str) -> bool:
        """Say whether rows named by this column, or by the reader's choice if it is empty, show only what is sent."""
        if not column:
            return not self.own.subject.column
        return relation_key(column) in map(relation_key, [self.subject, *self.columns])

    def _misnamed(self, phrases: Phrases) -> Report:
        line = phrases.lines.get((SUBJECT, ""), 0)
        advice = f"give {self.subject} as the subject's column" if self.subject else "give the subject no column"
        return Report([Fault(line, f"the rows cannot be named in this way; {advice}"), *phrases.faults], [], 0)

    def _omissions(self, phrases: Phrases) -> Iterator[Fault]:
        """Yield a fault for each fact that the model, and not the user, chose to leave out."""
        for key, name in phrases.spelled.items():
            if phrases.skips(key) and key in self.bench.profile.columns:
                yield Fault(phrases.lines[RELATIONS, key], f"{name} is skipped, but every column must be said")
        for key, style in phrases.styles.items():
            own = self.own.styles[key].map if key in self.own.styles else {}
            if cells := [cell for cell, words in style.map.items() if not words and own.get(cell) != ""]:
                message = f"the map of {phrases.pinned[key]} gives no words for {', '.join(cells)}, which goes unsaid"
                yield Fault(phrases.lines[VALUES, key], message)

    def _finished(self, best: _Attempt) -> Answer:
        """Add the user's skips to the file, and check it once more, so that the report has the lines of that file."""
        if not best.phrases.text and "version:" not in best.reply:
            raise Dlm4gError(f"{self.chat} answered with no phrases file: {self.chat.quoted(best.reply)}")
        answer = Answer(f"{best.reply}\n", best.report)
        if best.phrases.text and not best.phrases.faults:
            text = amending.with_skips(best.phrases.source, best.left_out)
            answer = Answer(text, self._checked(Phrases.parse(text)))
        if errors := answer.report.errors:
            raise Unsound(f"the best answer of {self.chat} still has errors; the first is: {errors[0].message}", answer)
        return answer
