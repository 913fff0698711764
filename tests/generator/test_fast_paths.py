"""The quick forms of the DenseNet and the decoder equal the plain ones."""

import subprocess
import sys
from copy import deepcopy

import pytest
import torch
from torch import nn
from torch.nn import functional as F
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from hf_models import cuda_graphs
from hf_models.densenet import DenseNet
from hf_models.folded_densenet import FoldedDenseNet, folded
from hf_models.search import Search, write_reports
from hf_models.winograd import Winograd
from radspan.chest.drafting import Drafter
from radspan.errors import InputError

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture
@torch.no_grad()
def backbone():
    """Its batch norms have scales that are negative, zero and tiny, as trained ones have."""
    torch.manual_seed(0)
    backbone = DenseNet([3, 2, 2], 8).eval()
    for norm in (module for module in backbone.modules() if isinstance(module, nn.BatchNorm2d)):
        for values in norm.weight, norm.bias, norm.running_mean:
            values.normal_()
        norm.running_var.uniform_(0.3, 2)
        norm.weight[:4] = torch.tensor([0, 0, 1e-30, -1e-6])
        norm.bias[0] = 0
    return backbone


def relative_error(found, expected):
    return ((found - expected).norm() / expected.norm()).item()


@pytest.mark.parametrize("side", [4, 12, 32])
def test_winograd_equals_a_convolution(side):
    torch.manual_seed(0)
    maps, weight = torch.randn(1, 10, side, side).to(memory_format=torch.channels_last), torch.randn(3, 10, 3, 3)
    bias = torch.randn(3)
    assert relative_error(Winograd(weight, bias, side)(maps), F.conv2d(maps, weight, bias, padding=1)) < 1e-5


@pytest.mark.parametrize("onednn", [True, False])
@pytest.mark.parametrize("size", [128, 77])
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 0.02)])
def test_the_folded_densenet_equals_the_plain_one(backbone, monkeypatch, dtype, tolerance, size, onednn):
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", onednn)
    pixels = torch.randn(2, 1, size, size)
    assert relative_error(FoldedDenseNet(backbone, size, dtype)(pixels), backbone(pixels)) < tolerance


@torch.no_grad()
def test_the_shipped_densenet_folds(shipped):
    backbone, pixels = shipped.encoder.backbone, torch.randn(1, 1, 64, 64, generator=torch.manual_seed(0))
    assert relative_error(FoldedDenseNet(backbone, 64, torch.float32)(pixels), backbone(pixels)) < 1e-4


def test_the_folded_densenet_is_kept_until_a_weight_changes(backbone):
    first = folded(backbone, 64)
    assert folded(backbone, 64) is first
    backbone(torch.randn(1, 1, 64, 64)).mean().backward()
    torch.optim.AdamW(backbone.parameters(), fused=True).step()
    assert folded(backbone, 64) is not first


class Tape(TorchDispatchMode):
    """Records and replays operators as a CUDA graph does kernels: on the same memory, with no Python in between."""

    def __init__(self, work, device):
        super().__init__()
        self.calls = []
        work()
        with self:
            work()

    def __torch_dispatch__(self, operator, types, arguments=(), options=None):
        assert not {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape} & set(operator.tags) or (
            operator is torch.ops.aten.index.Tensor and all(i is None or i.dtype == torch.long for i in arguments[1])
        ), f"{operator} would wait for the GPU"
        assert operator is not torch.ops.aten.lift_fresh.default, "a tensor would be copied to the GPU"
        self.calls.append((operator, arguments, options or {}, operator(*arguments, **options or {})))
        return self.calls[-1][-1]

    def __call__(self):
        for operator, arguments, options, results in self.calls:
            for place, value in zip(tree_leaves(results), tree_leaves(operator(*arguments, **options)), strict=True):
                if place.data_ptr() != value.data_ptr():
                    place.copy_(value)


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_cuda)])
def test_captured_decoding_equals_ordinary_decoding(model, monkeypatch, device, beams):
    if device == "cpu":
        monkeypatch.setattr(cuda_graphs, "record", Tape)
    torch.manual_seed(0)
    decoder, config = model.to(device).decoder, model.config
    for _ in range(3):
        nodes = torch.randn(4, 2, len(config.nodes) + 1, model.encoder.backbone.channels, device=device)
        decision = model.decide(torch.rand(4, len(config.outputs), device=device) ** 4)
        replayed, ordinary = (write_reports(decoder, nodes, decision, Search(beams, cuda_graphs=on)) for on in (1, 0))
        assert torch.equal(replayed, ordinary)
    assert 2 <= len(cuda_graphs.CAPTURED[decoder]) <= 3


@needs_cuda
def test_a_gpu_gives_nearly_the_probabilities_of_a_cpu(model, processor, pairs):
    inputs = processor(images=pairs[:4])
    on_cpu = model(**inputs).probabilities
    on_gpu = deepcopy(model).cuda().generate(**inputs.to("cuda"), return_dict_in_generate=True).probabilities
    torch.testing.assert_close(on_gpu.cpu(), on_cpu, atol=0.05, rtol=0)


def test_cuda_graphs_are_refused_on_a_cpu(tiny):
    with pytest.raises(InputError, match="need a CUDA device"):
        Drafter(tiny, "cpu", cuda_graphs=True)


def test_the_command_imports_nothing_slow(tiny, corpus):
    code = "import sys; from radspan.cli import app; app(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, "generate", "--model", tiny, corpus["test"][0]["frontal"]]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "DRAFT," in printed
    assert {"transformers.modeling_utils", "torch._dynamo", "sympy", "scipy", "spacy", "datasets"}.isdisjoint(printed)
