"""A zero-shot baseline may be a chat model on a server, which an entry names as MODEL@URL."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from dlm4g import params
from dlm4g.errors import Dlm4gError
from dlm4g.evaluation.baselines.zero_shot import messages, request
from dlm4g.graph import Graph
from dlm4g.runtime.chat import Chat, Reply
from dlm4g.runtime.console import note, progress

RETRIES = 5  # of one request, after a timeout, a rate limit or a server's error


def chat_of(entry: str) -> Chat | None:
    """Return the served model that an entry names, or None if it is a hub name or a folder."""
    if "://" not in entry:
        return None
    at = re.search(r"@(?=https?://)", entry)  # a model's name may have an @ too
    if not at:
        raise Dlm4gError("a served model in baselines.zero_shot is MODEL@URL, as in mine@http://localhost:8080/v1")
    return Chat(entry[at.end() :], entry[: at.start()], retries=RETRIES)


def write(chat: Chat, graphs: Sequence[Graph], prompting: params.ZeroShot, decoding: params.Decoding) -> list[str]:
    """Ask for a text for each graph, a batch at a time and at temperature 0. A refusal is an empty text."""

    def ask(graph: Graph) -> Reply:
        return chat.reply(messages(request(graph, prompting), prompting), temperature=0, max_tokens=decoding.max_tokens)

    with ThreadPoolExecutor(decoding.batch_size) as pool:
        replies = list(progress(pool.map(ask, graphs), "writing", total=len(graphs), leave=False))
    endings = [reply.ending for reply in replies]
    if cut := endings.count("cut"):
        note(f"warning: {cut} of {len(replies)} texts of {chat.model} had not ended at the limit, and stop there")
    if refused := endings.count("refused"):
        note(f"warning: {chat.model} refused {refused} of {len(replies)} graphs, whose texts are empty")
    return ["" if ending == "refused" else " ".join(text.split()) for text, ending in replies]
