import pytest

from fastcoref.runs import shards, threads
from tests.runs.corpora import SHARD_SIZE


@pytest.fixture(autouse=True)
def small_shards_and_many_cores(monkeypatch):
    monkeypatch.setitem(shards.SHARD_SIZES, "conllu", SHARD_SIZE)
    monkeypatch.setitem(shards.SHARD_SIZES, "jsonl", SHARD_SIZE // 10)
    monkeypatch.setattr(threads, "cores", lambda: 8)
