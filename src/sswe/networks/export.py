"""A network without its embedding, as an ONNX graph on the runtime's own Conv and LSTM."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from sswe.errors import InputError
from sswe.networks.architectures import Pooling
from sswe.networks.network import Network

OPSET, IR_VERSION = 17, 8  # Old enough for any runtime that a user is likely to have.


def to_onnx(network: Network) -> bytes:
    """From `vectors`, float32 (texts, time, dim), the graph gives `logits`, as `Network` does.

    The texts of a batch are of one length.
    """
    builder, options = network.architecture.builder, network.architecture.options
    graph, weights = _Graph(), network.encoder.get_weights()
    if builder == "cnn":
        features = _cnn(graph, weights, network.vectors, options.get("summed", False))
    elif builder == "rnn":
        features = _rnn(graph, weights, options["pooling"])
    else:
        raise InputError(f"Only cnn and rnn can be exported to ONNX, not {builder}.")
    _head(graph, network.head.get_weights(), features)

    describe, dimension = helper.make_tensor_value_info, network.embedding.shape[1]
    inputs = [describe("vectors", TensorProto.FLOAT, ["batch", "time", dimension])]
    outputs = [describe("logits", TensorProto.FLOAT, ["batch", network.architecture.classes - 1])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, builder, inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    onnx.checker.check_model(model, full_check=True)
    return model.SerializeToString()


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, outputs: Sequence[str] = (), **options: Any) -> str:
        """Adds a node and returns its last output. An input is a name, or else a constant."""
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        outputs = outputs or [f"{operator}_{len(self.nodes)}"]
        self.nodes.append(helper.make_node(operator, names, outputs, **options))
        return outputs[-1]

    def _constant(self, value: Any) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _cnn(graph: _Graph, weights: Sequence[np.ndarray], table: np.ndarray, summed: bool) -> str:
    """In 8 bits, with scales set by the vectors of `table`, so that no text bears on another."""
    step, middle = np.float32(np.abs(table).max(initial=1e-3) / 100), np.uint8(128)
    x = graph.add("QuantizeLinear", "vectors", step, middle)
    x, maxima, spans = graph.add("Transpose", x, perm=[0, 2, 1]), [], []
    for kernel, bias in zip(weights[::2], weights[1::2], strict=True):
        # Each filter's byte spans its answer to the window that suits it best.
        most = np.maximum((table @ kernel).max(axis=1, initial=0).sum(axis=0) + bias, 1e-3)
        # Seven bits, or sums overflow on a CPU that has no VNNI.
        scales = np.abs(kernel).max(axis=(0, 1), initial=1e-3) / 63
        maps = graph.add(
            "QLinearConv",
            *(x, step, middle),
            *(np.rint(kernel / scales).astype(np.int8).T, scales / most, np.zeros_like(bias, "i1")),
            *(np.float32(1 / 255), np.uint8(0)),  # No byte is negative, which is the ReLU.
            np.rint(bias / (step * scales)).astype(np.int32),
            pads=[(len(kernel) - 1) // 2, len(kernel) // 2],
        )
        # MaxPool is quicker than ReduceMax on bytes, but takes only a fixed width.
        maps = graph.add("MaxPool", maps, kernel_shape=[8], strides=[8], pads=[0, 7])
        maxima.append(graph.add("ReduceMax", maps, axes=[2], keepdims=0))
        spans.append(most)
    found = graph.add("Cast", graph.add("Concat", *maxima, axis=1), to=TensorProto.FLOAT)
    features = [graph.add("Mul", found, np.concatenate(spans) / 255)]
    if summed:
        time = graph.add("Shape", "vectors", start=1, end=2)
        root = graph.add("Sqrt", graph.add("Cast", time, to=TensorProto.FLOAT))
        features.append(graph.add("Div", graph.add("ReduceSum", "vectors", [1], keepdims=0), root))
    return graph.add("Concat", *features, axis=1)


def _rnn(graph: _Graph, weights: Sequence[np.ndarray], pooling: Pooling) -> str:
    x = graph.add("Transpose", "vectors", perm=[1, 0, 2])
    for first in range(0, len(weights), 6):
        kernel, recurrent, bias = (_gates(weights[first + i : first + 6 : 3]) for i in range(3))
        states = f"states_{first}"
        final = graph.add(
            "LSTM",
            *(x, kernel, recurrent, np.hstack([bias, np.zeros_like(bias)])),
            outputs=[states, f"final_{first}"],
            direction="bidirectional",
            hidden_size=recurrent.shape[2],
        )
        x = graph.add("Reshape", graph.add("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])
    if pooling == "last":
        return graph.add("Flatten", graph.add("Transpose", final, perm=[1, 0, 2]))
    return graph.add({"max": "ReduceMax", "avg": "ReduceMean"}[pooling], x, axes=[0], keepdims=0)


def _gates(directions: Sequence[np.ndarray]) -> np.ndarray:
    """Keras has the gates i, f, c, o on the last axis; ONNX has i, o, f, c after the direction."""
    i, f, c, o = np.split(np.stack([weight.T for weight in directions]), 4, axis=1)
    return np.concatenate([i, o, f, c], axis=1)


def _head(graph: _Graph, weights: Sequence[np.ndarray], x: str) -> None:
    *hidden, (kernel, bias) = zip(weights[::2], weights[1::2], strict=True)
    for layer in hidden:
        x = graph.add("Relu", graph.add("Gemm", x, *layer))
    # Each class against the first, negative. Neutral is then set against both of the others.
    gaps = graph.add("Gemm", x, kernel[:, 1:] - kernel[:, :1], bias[1:] - bias[0])
    to_neutral = -np.eye(len(bias) - 1, k=1, dtype=np.float32)
    graph.add("Gemm", graph.add("Softplus", gaps), to_neutral, gaps, outputs=["logits"])
