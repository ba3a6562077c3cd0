"""External parsers hold the GIL, so they run in processes."""

import functools
import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice

from fastcoref.corpus.text.token_block import TokenBlock
from fastcoref.errors import FastcorefError
from fastcoref.parsing.external.parser import ExternalParser
from fastcoref.parsing.external.passages import annotate

_WORTH_WORKERS = 4  # blocks; fewer are parsed in the time that it takes to start a process
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_WATCH_SECONDS = 0.5


def annotated(blocks: Iterable[TokenBlock], parser: str, processes: int) -> Iterator[TokenBlock]:
    """Each block with the parser's words and labels, in order."""
    blocks = iter(blocks)
    # A worker of a `multiprocessing.Pool` is a daemon, and may have no children.
    alone = processes == 1 or multiprocessing.current_process().daemon
    opening = [] if alone else list(islice(blocks, _WORTH_WORKERS))
    if len(opening) < _WORTH_WORKERS:
        yield from (_annotate(parser, block) for block in chain(opening, blocks))
        return

    import loky

    workers = loky.get_reusable_executor(
        max_workers=processes, env=_ONE_THREAD, initializer=_end_with, initargs=(os.getpid(),)
    )
    pending: deque[Future[TokenBlock]] = deque()
    try:
        for block in chain(opening, blocks):
            pending.append(workers.submit(_annotate, parser, block))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except loky.BrokenProcessPool as error:
        raise FastcorefError("a parser process died, perhaps for lack of memory; try a smaller -j") from error
    finally:
        for future in pending:
            future.cancel()


@functools.lru_cache(maxsize=2)
def load_parser(name: str) -> ExternalParser:
    """The parser for a name that `choose_parser` took, loaded once in each process."""
    kind, _, model = name.partition(":")
    if kind == "spacy":
        from fastcoref.parsing.external.spacy_parser import SpacyParser

        return SpacyParser(model)
    from fastcoref.parsing.external.udpipe_parser import UDPipeParser

    return UDPipeParser(model)


def _annotate(parser: str, block: TokenBlock) -> TokenBlock:
    return annotate(load_parser(parser), block)


def _end_with(parent: int) -> None:
    """A run that is killed cannot tell its workers, so each watches for it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
