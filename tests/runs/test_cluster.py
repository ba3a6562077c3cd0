"""A real `dask scheduler`, `dask worker` processes and an S3-compatible server, all on loopback."""

import gzip
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from fastcoref.errors import FastcorefError, InputError
from fastcoref.runs import counting, shards
from fastcoref.runs.counting import count
from fastcoref.runs.resolving import resolve_files
from tests.runs.corpora import BROKEN, SHARD_SIZE, corpus, environment, files_in, start, wait_for

distributed = pytest.importorskip("distributed")
s3fs = pytest.importorskip("s3fs")
moto_server = pytest.importorskip("moto.server")

PAGE = 3  # keys in a page of a listing
HIDE_THE_PACKAGE = """
import sys
sys.kept = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("fastcoref")}
sys.modules["fastcoref"] = None
"""


@pytest.fixture(scope="module")
def s3():
    server = moto_server.ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()),
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
        "MOTO_S3_DEFAULT_MAX_KEYS": str(PAGE),
    }
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in settings.items():
            patch.setenv(name, value)
        system = s3fs.S3FileSystem(use_listings_cache=False)
        system.mkdir("bucket")
        yield system
    server.stop()


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, cwd=folder, env=environment(), stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(s3, tmp_path_factory):
    """A client, and the two workers' processes. They start after `s3`, whose settings they need."""
    folder = tmp_path_factory.mktemp("dask")
    announcement = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", "0"))
        wait_for(lambda: announcement.exists() and announcement.read_text().rstrip().endswith("}"), scheduler)
        address = json.loads(announcement.read_text())["address"]
        workers = [
            stack.enter_context(dask(folder, "worker", "--no-nanny", "--nthreads", "1")) for _ in range(2)
        ]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    """Relative names, which mean nothing in the workers' folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(counting, "FAN_IN", 3)
    for name in ("in/deep", "local", "far"):
        os.makedirs(name)
    (tmp_path / "in/big.conllu").write_bytes(corpus(0, 30))
    (tmp_path / "in/packed.conllu.gz").write_bytes(gzip.compress(corpus(1, 3)))
    for seed in range(2, 3 + PAGE):
        (tmp_path / f"in/deep/{seed}.conllu").write_bytes(corpus(seed, 1))
    return "in"


def run_all(inputs, folder, **options):
    count(inputs, f"{folder}/a.lex", min_count=2, **options)
    resolve_files(inputs, f"{folder}/one.conllu.gz", **options)
    resolve_files(inputs, f"{folder}/each/", **options)


def test_a_cluster_gives_the_bytes_of_a_local_run(tmp_path, inputs, cluster):
    run_all(inputs, "local")
    run_all(inputs, "far", scheduler=cluster[0])
    assert files_in(tmp_path / "far") == files_in(tmp_path / "local")


def test_the_command_takes_an_address_and_can_print_its_result(tmp_path, inputs, cluster):
    resolve_files(inputs, "local/a.conllu")
    process = start("resolve", inputs, "--scheduler", cluster[0].scheduler.address, stdout=subprocess.PIPE)
    assert process.communicate()[0] == (tmp_path / "local/a.conllu").read_bytes()


def test_a_workers_error_has_its_file_and_line(tmp_path, inputs, cluster):
    data = corpus(0, 30) + BROKEN
    (tmp_path / "in/big.conllu").write_bytes(data)
    line = data.count(b"\n") - 2
    with pytest.raises(InputError, match=rf"^in.big\.conllu:{line}: "):
        count(inputs, "far/a.lex", scheduler=cluster[0])
    assert not (tmp_path / "far/a.lex").exists()


@pytest.mark.parametrize("on_cluster", [False, True])
def test_urls_give_the_bytes_of_files(tmp_path, inputs, s3, cluster, on_cluster):
    root = f"bucket/{on_cluster}"
    s3.pipe({f"{root}/in/{name}": data for name, data in files_in(tmp_path / "in").items()})
    assert s3.call_s3("list_objects_v2", Bucket="bucket", Prefix=f"{on_cluster}/in/deep")["IsTruncated"]
    run_all(inputs, "local")
    run_all(f"s3://{root}/in", f"s3://{root}/out", scheduler=cluster[0] if on_cluster else None)
    stored = {path.removeprefix(f"{root}/out/"): s3.cat_file(path) for path in s3.find(f"{root}/out")}
    assert stored == files_in(tmp_path / "local")


@pytest.mark.parametrize(("command", "most"), [(count, 1.2), (resolve_files, 2.2)])
def test_a_sharded_object_is_not_downloaded_again_and_again(s3, tmp_path, monkeypatch, command, most):
    data, fetched, fetch = corpus(0, 60), [], s3fs.S3File._fetch_range
    s3.pipe_file("bucket/big.conllu", data)
    monkeypatch.setattr(shards, "_WINDOWS", (SHARD_SIZE // 10,))

    def counted(file, start, end):
        fetched.append(part := fetch(file, start, end))
        return part

    monkeypatch.setattr(s3fs.S3File, "_fetch_range", counted)
    command("s3://bucket/big.conllu", tmp_path / "out", resume=True)
    assert len(fetched) > 6
    assert len(data) <= sum(map(len, fetched)) <= most * len(data)


@pytest.mark.parametrize("machine", ["scheduler", "worker"])
def test_a_machine_without_the_package_is_named_before_any_work(inputs, cluster, machine):
    client = cluster[0]
    run = client.run_on_scheduler if machine == "scheduler" else client.run
    run(exec, HIDE_THE_PACKAGE, {})
    try:
        with pytest.raises(FastcorefError, match=f"the Dask {machine} .*has no fastcoref"):
            count(inputs, "far/a.lex", scheduler=client)
    finally:
        run(exec, "import sys; del sys.modules['fastcoref']; sys.modules.update(sys.kept)", {})


def test_a_missing_object_is_named(s3, tmp_path):
    with pytest.raises(InputError, match=r"s3://bucket/absent\.conllu: no such file"):
        count("s3://bucket/absent.conllu", tmp_path / "a.lex")


def test_the_run_survives_a_killed_worker(tmp_path, inputs, cluster):
    """The last test here: it leaves one worker."""
    client, workers = cluster
    (tmp_path / "in/big.conllu").write_bytes(corpus(0, 400))
    resolve_files(inputs, "local/a.conllu")
    with ThreadPoolExecutor() as pool:
        run = pool.submit(resolve_files, inputs, "far/a.conllu", scheduler=client)
        wait_for(lambda: run.done() or len(list(tmp_path.glob("far/.*/*.part"))) >= 4)
        workers[0].kill()
        assert not run.done()
        run.result()
    assert files_in(tmp_path / "far") == files_in(tmp_path / "local")
