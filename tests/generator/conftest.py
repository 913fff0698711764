import pytest
import torch
from PIL import Image

from radspan.chest.checkpoints import load_checkpoint, processor_for
from radspan.chest.corpora import load_corpus
from radspan.chest.corpora.synthetic import write_synthetic
from radspan.chest.training.recipe import load_recipe
from radspan.chest.training.run import train
from radspan.errors import InputError


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Small tensors gain nothing from more, and threads that share a core wait on one another."""
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("generator")


@pytest.fixture(scope="session")
def corpus(home):
    return load_corpus(write_synthetic(home))


@pytest.fixture(scope="session")
def trained(home, corpus):
    return train(corpus, load_recipe("tiny"), home / "tiny", home / "work")


@pytest.fixture(scope="session")
def tiny(home, trained):
    """The folder of a model trained on drawn chests."""
    return home / "tiny"


@pytest.fixture
def model(tiny):
    return load_checkpoint(tiny)


@pytest.fixture
def processor(model):
    return processor_for(model.config)


@pytest.fixture(scope="session")
def pairs(corpus):
    return [[Image.open(study[view]).copy() for view in ("frontal", "lateral")] for study in corpus["test"]]


@pytest.fixture(scope="session")
def shipped():
    try:
        return load_checkpoint()
    except InputError as error:
        pytest.skip(str(error))
