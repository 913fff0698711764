"""The model's folder as the Hub would hold it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "packages/radspan_chest_iu"
LOAD = """import sys
sys.modules.update(radspan=None, hf_models=None, spacy=None)
from transformers import AutoProcessor, pipeline
AutoProcessor.from_pretrained("user/model", trust_remote_code=True)
print(type(pipeline("chest-report-generation", model="user/model", trust_remote_code=True).model).__name__)"""


def test_the_uploaded_folder_loads_by_its_id_with_transformers_alone(tmp_path, monkeypatch):
    hub = pytest.importorskip("huggingface_hub")
    cached, commit = tmp_path / "models--user--model", "0" * 40
    (cached / "refs").mkdir(parents=True)
    (cached / "refs/main").write_text(commit)

    def commit_to_cache(self, operations, **_):
        for operation in operations:
            target = cached / "snapshots" / commit / operation.path_in_repo
            target.parent.mkdir(parents=True, exist_ok=True)
            with operation.as_file() as file:
                target.write_bytes(file.read())

    cards = []
    monkeypatch.setattr("huggingface_hub.hf_api.is_xet_available", lambda: False, raising=False)
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(hub.HfApi, "create_commit", commit_to_cache)
    monkeypatch.setattr(hub.HfApi, "_validate_yaml", lambda self, content, **_: cards.append(hub.ModelCard(content)))
    hub.HfApi().upload_folder(repo_id="user/model", folder_path=PACKAGE)
    assert cards[0].data.license_name == "non-commercial-research"

    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "HF_MODULES_CACHE": str(tmp_path / "modules")}
    loaded = subprocess.run([sys.executable, "-c", LOAD], env=os.environ | offline, stdout=subprocess.PIPE, text=True)
    assert loaded.stdout.split() == ["RadspanModel"]
