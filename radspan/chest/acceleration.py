"""The DenseNet under ONNX Runtime, which is about a quarter quicker than torch in float32."""

import io
import warnings
from collections.abc import Callable
from importlib.util import find_spec

import torch
from torch import Tensor

from hf_models import RadspanModel
from hf_models.densenet import has_bfloat16


def fast_backbone(model: RadspanModel) -> Callable[[Tensor], Tensor]:
    """Takes one image on one core, and may be called from several threads. Torch stays where it has bfloat16."""
    backbone, size = model.encoder.backbone, model.config.image_size
    if has_bfloat16(model.device) or not all(map(find_spec, ("onnx", "onnxruntime"))):
        return backbone
    import onnxruntime

    exported = io.BytesIO()
    # The tracing exporter needs no further library, and is done in seconds.
    with warnings.catch_warnings(action="ignore"):
        example = (torch.zeros(1, 1, size, size),)
        torch.onnx.export(backbone.features, example, exported, input_names=["pixels"], dynamo=False)  # type: ignore[arg-type]
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(exported.getvalue(), options, providers=["CPUExecutionProvider"])
    return lambda pixels: torch.from_numpy(session.run(None, {"pixels": pixels.numpy()})[0])
