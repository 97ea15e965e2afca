"""Running a job over chunks of records, in order: here, in processes, or on a Dask cluster."""

import gc
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from multiprocessing import parent_process

from spacy.language import Language
from threadpoolctl import threadpool_limits

from ..errors import WSDError
from ..model.encoder import usable_cores
from ..pipeline.pipe import WSD
from .pipelines import PipelineSpec

_turn = threading.Lock()


@cache
def _load(spec: PipelineSpec) -> Language:
    nlp = spec.load()
    # A glossary is read here, since nothing that is made in a memory zone may outlive it.
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, WSD):
            pipe.prepare()
    # What is loaded by now stays, so the garbage collector need not go through it again.
    gc.freeze()
    if parent_process():
        threadpool_limits(1)
    return nlp


@contextmanager
def pipeline(spec: PipelineSpec) -> Iterator[Language]:
    """This process's pipeline. The strings that it meets inside the block are freed after it."""
    with _turn, (nlp := _load(spec)).memory_zone():
        yield nlp


def run[Chunk, Result](
    job: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    workers: int | None,
    cluster: str | None,
) -> Iterator[Result]:
    workers, chunks = workers or usable_cores(), iter(chunks)
    if not cluster:
        # One chunk is not worth starting processes for.
        head = list(islice(chunks, 2 if workers > 1 else 0))
        chunks = chain(head, chunks)
        if len(head) < 2:
            yield from map(job, chunks)
            return
    with _executor(workers, cluster) as (executor, slots):
        pending: deque[Future[Result]] = deque()
        for chunk in chunks:
            pending.append(executor.submit(job, chunk))
            if len(pending) > 2 * slots:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _executor(workers: int, cluster: str | None) -> Iterator[tuple[Executor, int]]:
    if not cluster:
        pool = ProcessPoolExecutor(workers, initializer=_end_with_parent)
        try:
            yield pool, workers
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise WSDError('--cluster needs Dask: pip install "spacy-wsd[cluster]"') from None
    with Client(cluster) as client:
        yield client.get_executor(pure=False), max(workers, sum(client.nthreads().values()))


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after their parent is killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
