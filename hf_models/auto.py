"""Importing this module registers the model, its processor and its pipeline with transformers' Auto classes."""

from transformers import AutoConfig, AutoModel, AutoProcessor
from transformers.pipelines import PIPELINE_REGISTRY

from .configuration_radspan import RadspanConfig
from .modeling_radspan import RadspanModel
from .pipeline_radspan import TASK, RadspanPipeline
from .processing_radspan import RadspanImageProcessor, RadspanProcessor

__all__ = ["RadspanConfig", "RadspanImageProcessor", "RadspanModel", "RadspanPipeline", "RadspanProcessor"]

AutoConfig.register(RadspanConfig.model_type, RadspanConfig)
AutoModel.register(RadspanConfig, RadspanModel)
AutoProcessor.register(RadspanConfig, RadspanProcessor)
PIPELINE_REGISTRY.register_pipeline(TASK, pipeline_class=RadspanPipeline, pt_model=AutoModel)

RadspanConfig.register_for_auto_class()
RadspanModel.register_for_auto_class("AutoModel")
RadspanImageProcessor.register_for_auto_class("AutoImageProcessor")
RadspanProcessor.register_for_auto_class("AutoProcessor")
