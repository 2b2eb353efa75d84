"""A chat model's answer holds a phrases file, often in a code fence and with chatter around it."""

import re

_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_VERSION = re.compile(r" *version: *2\b")
_YAML = re.compile(r"[\"']?\w+[\"']? *:|[\s#]|- |$")


def file_in(answer: str) -> str | None:
    """Return the file with every other line blanked, so that line numbers hold, or None if its fence is not closed.

    Of several fenced blocks it is the last that states the version. A plain file is returned as it is.
    """
    lines = answer.replace("\r\n", "\n").split("\n")
    fences = [number for number, line in enumerate(lines) if _FENCE.match(line)]
    versions = [number for number, line in enumerate(lines) if _VERSION.match(line)]
    if len(fences) % 2:
        return None
    if fences:
        blocks = [range(start + 1, stop) for start, stop in zip(fences[::2], fences[1::2], strict=True)]
        kept = next((block for block in blocks if versions and versions[-1] in block), blocks[0])
    elif versions:
        chatter = [number for number, line in enumerate(lines) if not _YAML.match(line)]
        start = max((number + 1 for number in chatter if number < versions[0]), default=0)
        kept = range(start, _end(lines, [number for number in chatter if number > versions[0]]))
    else:
        return answer
    return "\n".join(line if number in kept else "" for number, line in enumerate(lines))


def _end(lines: list[str], chatter: list[int]) -> int:
    """Find where prose follows the file. A stray line with more of the file below it is left for YAML to refuse."""
    for number in chatter[:1]:
        more = any(re.match(r"[a-z]+:| ", line) for line in lines[number:])
        if not lines[number - 1].strip() and not more and "{" not in lines[number]:
            return number
    return len(lines)
