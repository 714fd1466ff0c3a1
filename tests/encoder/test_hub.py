"""Where a model's files come from. The hub here is a socket on loopback."""

import os
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub
import pytest
from huggingface_hub import constants
from huggingface_hub.utils import are_progress_bars_disabled, disable_progress_bars

from spacy_syndist import ModelError
from spacy_syndist.encoder import hub

NAME, COMMIT = "someone/tiny", "a" * 40


@pytest.fixture
def use_hub(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)

    def use(port):
        address = f"http://127.0.0.1:{port}"
        path = "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + path)

    return use


@pytest.fixture
def silent_hub(use_hub):
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        use_hub(server.getsockname()[1])
        yield server


def test_a_cached_model_loads_with_no_request(silent_hub, make_nlp, nlp, tiny_model, tmp_path):
    home = tmp_path / "hub/models--someone--tiny"
    shutil.copytree(tiny_model(), home / "snapshots" / COMMIT)
    (home / "refs").mkdir()
    (home / "refs/main").write_text(COMMIT)
    assert make_nlp(model=NAME)("Snow fell all night.")._.tree == nlp("Snow fell all night.")._.tree
    with pytest.raises(BlockingIOError):
        silent_hub.accept()


@pytest.mark.heavy
def test_with_neither_cache_nor_hub_the_error_says_what_to_do(silent_hub, make_nlp, monkeypatch):
    monkeypatch.setattr(hub, "TIMEOUT_SECONDS", 0.1)
    with pytest.raises(ModelError, match=r"needs the network.*nlp\.to_disk"):
        make_nlp(model=NAME)("Snow fell.")


def test_a_download_says_its_size_and_asks_for_no_conversion(use_hub, capsys):
    class Sizes(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        def do_HEAD(self):
            self.send_response(200)
            self.send_header("Content-Length", "133000000")
            self.end_headers()

    def load(*_):
        return os.environ["DISABLE_SAFETENSORS_CONVERSION"]

    with HTTPServer(("127.0.0.1", 0), Sizes) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        use_hub(server.server_port)
        try:
            assert hub.cache_first(load, NAME, None, announce=True) == "1"
        finally:
            server.shutdown()
    assert f"Downloading {NAME} (133 MB)" in capsys.readouterr().err
    assert "DISABLE_SAFETENSORS_CONVERSION" not in os.environ


def test_the_hosts_progress_bars_stay_as_they_are(make_nlp):
    make_nlp()("Snow fell.")
    assert not are_progress_bars_disabled()
    disable_progress_bars()
    try:
        make_nlp()("Snow fell.")
        assert are_progress_bars_disabled()
    finally:
        huggingface_hub.utils.enable_progress_bars()
