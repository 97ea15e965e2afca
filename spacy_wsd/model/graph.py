"""`Weights` as an ONNX graph that ONNX Runtime runs as it stands, and back again."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .weights import Weights, quantize

# Without VNNI, pairs of 8-bit products overflow the processor's 16-bit sums. 7-bit weights cannot.
WEIGHT_LIMIT = 63
FUSED = "com.microsoft"


class _Builder:
    def __init__(self, weights: Weights, *, int8: bool) -> None:
        self.weights, self.int8 = weights, int8
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, name: str, value: np.ndarray | None = None) -> str:
        array = self.weights.arrays[name] if value is None else value
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def linear(self, x: str, name: str, *, exact: bool = False) -> str:
        weight, bias = self.weights.arrays[f"{name}.weight"], self.constant(f"{name}.bias")
        if exact or not self.int8:
            product = self.op("MatMul", x, self.constant(f"{name}.matrix", weight.T))
            return self.op("Add", product, bias)
        integers, scale = quantize(weight, WEIGHT_LIMIT)
        matrix = self.constant(f"{name}.matrix", integers.T), self.constant(f"{name}.step", scale)
        return self.op("DynamicQuantizeMatMul", x, *matrix, "", bias, domain=FUSED)

    def norm(self, x: str, name: str) -> str:
        weights = self.constant(f"{name}.weight"), self.constant(f"{name}.bias")
        return self.op("LayerNormalization", x, *weights, epsilon=self.weights.epsilon)

    def embed(self) -> str:
        zero, length = self.constant("zero", np.array([0])), self.op("Shape", "cases", start=1)
        positions = self.op("Slice", self.constant("positions.weight"), zero, length)
        cases = self.op("Gather", self.constant("cases.weight"), "cases")
        return self.norm(self.op("Add", "words", self.op("Add", cases, positions)), "norm")

    def layer(self, x: str, name: str, bias: list[str]) -> str:
        heads = len(self.weights.arrays[f"{name}.qkv.bias"]) // 3 // self.weights.head_size
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [self.linear(x, f"{name}.qkv")], parts, axis=2))
        attended = self.op("MultiHeadAttention", *parts, *bias, num_heads=heads, domain=FUSED)
        x = self.op("Add", self.linear(attended, f"{name}.mix"), x)
        x = self.norm(x, f"{name}.attention_norm")
        inner = self.op("Gelu", self.linear(x, f"{name}.up"), domain=FUSED)
        x = self.op("Add", self.linear(inner, f"{name}.down"), x)
        return self.norm(x, f"{name}.output_norm")

    def bridge(self, states: list[str]) -> str:
        means = [self.op("Mean", *(states[i] for i in group)) for group in self.weights.taps]
        x = self.op("Sub", self.op("Concat", *means, axis=2), self.constant("bridge.mean"))
        x = self.op("Div", x, self.constant("bridge.spread"))
        return self.norm(self.linear(x, "bridge.linear"), "bridge.norm")


def build_graph(weights: Weights, *, int8: bool = True, biased: bool = False) -> bytes:
    """From one window's `words`, `cases` and perhaps attention `bias`, to `heads` and `hidden`."""
    builder = _Builder(weights, int8=int8)
    states = [builder.embed()]
    for i in range(weights.n_layers):
        states.append(builder.layer(states[-1], f"layers.{i}", ["", "", "bias"] * biased))
        if i + 1 == weights.n_tapped:
            states[-1] = builder.bridge(states)
    builder.op("Identity", states[-1], name="hidden")
    builder.op("Identity", builder.linear(states[-1], "heads", exact=True), name="heads")
    value = helper.make_tensor_value_info
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [
            value("words", TensorProto.FLOAT, [1, "pieces", len(weights.arrays["norm.bias"])]),
            value("cases", TensorProto.INT32, [1, "pieces"]),
            *[value("bias", TensorProto.FLOAT, [1, 1, "pieces", "pieces"])] * biased,
        ],
        [value(name, TensorProto.FLOAT, [1, "pieces", None]) for name in ("heads", "hidden")],
        builder.constants,
        doc_string=json.dumps(weights.taps),
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def read_graph(data: bytes) -> Weights:
    """The weights of a graph, in float32. It has no embeddings and no definition head."""
    graph = onnx.load_from_string(data).graph
    found = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    if "zero" not in found:
        found = _name_format_1(list(found.values()))
    arrays = {}
    for name, array in found.items():
        owner, _, kind = name.rpartition(".")
        if kind == "matrix":
            arrays[f"{owner}.weight"] = (array * found.get(f"{owner}.step", np.float32(1))).T
        elif kind not in ("step", "zero"):
            arrays[name] = array
    # The first node that has an attribute gives its value.
    first = {own.name: own for node in reversed(graph.node) for own in node.attribute}
    head_size = len(arrays["layers.0.qkv.bias"]) // 3 // first["num_heads"].i
    return Weights(arrays, head_size, first["epsilon"].f, json.loads(graph.doc_string or "[]"))


def _name_format_1(constants: list[np.ndarray]) -> dict[str, np.ndarray]:
    """Format 1 numbered its constants in the order of their use, and kept q, k and v apart."""
    int8 = any(array.dtype == np.int8 for array in constants)
    linear = ["matrix", "step", "bias"] if int8 else ["matrix", "bias"]
    per_layer = 6 * len(linear) + 4

    def names() -> Iterator[str]:
        yield from ("positions.weight", "zero", "cases.weight", "norm.weight", "norm.bias")
        for i in range(len(constants) // per_layer):
            for part in "qkv qkv qkv mix attention_norm up down output_norm".split():
                ends = ["weight", "bias"] if part.endswith("norm") else linear
                yield from (f"layers.{i}.{part}.{end}" for end in ends)
        yield from ("heads.matrix", "heads.bias")

    parts: dict[str, list[np.ndarray]] = {}
    for name, array in zip(names(), constants, strict=True):
        parts.setdefault(name, []).append(array)
    return {name: np.concatenate(arrays, -1) for name, arrays in parts.items()}
