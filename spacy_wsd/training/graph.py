"""A trained network as an ONNX graph that ONNX Runtime runs as it stands."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from .batches import ROW
from .network import Network

# Without VNNI, pairs of 8-bit products overflow the processor's 16-bit sums. 7-bit weights cannot.
WEIGHT_LIMIT = 63
FUSED = "com.microsoft"


def quantize(matrix: np.ndarray, axis: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Integers and the scales that restore them, with one scale per slice along `axis`."""
    scale = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-9) / limit
    return np.rint(matrix / scale).astype(np.int8), scale.squeeze(axis).astype(np.float32)


def array(tensor: Any) -> np.ndarray:
    return tensor.detach().float().cpu().numpy()


class _Builder:
    def __init__(self, *, int8: bool) -> None:
        self.int8 = int8
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, name: str = "", **attributes: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        name = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def linear(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        if not self.int8:
            return self.op("Add", self.op("MatMul", x, weight), bias)
        integers, scale = quantize(weight, 0, WEIGHT_LIMIT)
        return self.op("DynamicQuantizeMatMul", x, integers, scale, "", bias, domain=FUSED)

    def dense(self, x: str, layer: nn.Linear) -> str:
        return self.linear(x, array(layer.weight).T, array(layer.bias))

    def add_and_norm(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        weights = array(norm.weight), array(norm.bias)
        return self.op("LayerNormalization", self.op("Add", x, skip), *weights, epsilon=norm.eps)

    def embed(self, embeddings: Any) -> str:
        length = self.op("Shape", "cases", start=1)
        positions = self.op(
            "Slice", array(embeddings.position_embeddings.weight)[:ROW], np.array([0]), length
        )
        cases = self.op("Gather", array(embeddings.token_type_embeddings.weight), "cases")
        return self.add_and_norm("words", self.op("Add", cases, positions), embeddings.LayerNorm)

    def layer(self, x: str, layer: Any) -> str:
        own = layer.attention.self
        heads = len(own.query.weight) // own.attention_head_size
        parts = [self.dense(x, part) for part in (own.query, own.key, own.value)]
        attended = self.op(
            "MultiHeadAttention", *parts, "", "", "bias", num_heads=heads, domain=FUSED
        )
        output = layer.attention.output
        x = self.add_and_norm(self.dense(attended, output.dense), x, output.LayerNorm)
        inner = self.op("Gelu", self.dense(x, layer.intermediate.dense), domain=FUSED)
        return self.add_and_norm(self.dense(inner, layer.output.dense), x, layer.output.LayerNorm)


def build_graph(network: Network, *, int8: bool = True) -> bytes:
    """From one window's `words`, `cases` and attention `bias` to its `heads` and `hidden`."""
    builder = _Builder(int8=int8)
    x = builder.embed(network.bert.embeddings)
    for layer in network.bert.encoder.layer:
        x = builder.layer(x, layer)
    builder.op("Identity", x, name="hidden")
    product = builder.op("MatMul", x, array(network.query.weight).T)
    builder.op("Add", product, array(network.query.bias), name="heads")
    value = helper.make_tensor_value_info
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [
            value("words", TensorProto.FLOAT, [1, "pieces", network.query.in_features]),
            value("cases", TensorProto.INT32, [1, "pieces"]),
            value("bias", TensorProto.FLOAT, [1, 1, "pieces", "pieces"]),
        ],
        [value(name, TensorProto.FLOAT, [1, "pieces", None]) for name in ("heads", "hidden")],
        builder.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
