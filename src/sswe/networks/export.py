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
    """The graph gives `logits`, as `Network.logits` does, from two inputs.

    `vectors` is float32 (batch, time, dim), and zero beyond each text's length.
    `lengths` is int32 (batch,), each at least 1.
    """
    builder, options = network.architecture.builder, network.architecture.options
    graph, weights = _Graph(), network.encoder.get_weights()
    if builder == "cnn":
        features = _cnn(graph, weights)
    elif builder == "rnn":
        features = _rnn(graph, weights, options["pooling"])
    else:
        raise InputError(f"Only cnn and rnn can be exported to ONNX, not {builder}.")
    _head(graph, network.head.get_weights(), features)

    describe, dimension = helper.make_tensor_value_info, network.embedding.shape[1]
    inputs = [
        describe("vectors", TensorProto.FLOAT, ["batch", "time", dimension]),
        describe("lengths", TensorProto.INT32, ["batch"]),
    ]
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


def _padding(graph: _Graph) -> str:
    """(batch, time): 0 within a text, and far below any activation beyond it."""
    time = graph.add("Gather", graph.add("Shape", "vectors"), 1)
    positions = graph.add("Cast", graph.add("Range", 0, time, 1), to=TensorProto.INT32)
    within = graph.add("Less", positions, graph.add("Unsqueeze", "lengths", [1]))
    return graph.add("Where", within, np.float32(0), np.float32(-1e30))


def _cnn(graph: _Graph, weights: Sequence[np.ndarray]) -> str:
    x = graph.add("Transpose", "vectors", perm=[0, 2, 1])
    padding = graph.add("Unsqueeze", _padding(graph), [1])
    maxima = []
    for kernel, bias in zip(weights[::2], weights[1::2], strict=True):
        pads = [(len(kernel) - 1) // 2, len(kernel) // 2]
        maps = graph.add("Add", graph.add("Conv", x, kernel.T, bias, pads=pads), padding)
        maxima.append(graph.add("ReduceMax", maps, axes=[2], keepdims=0))
    return graph.add("Relu", graph.add("Concat", *maxima, axis=1))


def _rnn(graph: _Graph, weights: Sequence[np.ndarray], pooling: Pooling) -> str:
    x = graph.add("Transpose", "vectors", perm=[1, 0, 2])
    for first in range(0, len(weights), 6):
        kernel, recurrent, bias = (_gates(weights[first + i : first + 6 : 3]) for i in range(3))
        states = f"states_{first}"
        final = graph.add(
            "LSTM",
            *(x, kernel, recurrent, np.hstack([bias, np.zeros_like(bias)]), "lengths"),
            outputs=[states, f"final_{first}"],
            direction="bidirectional",
            hidden_size=recurrent.shape[2],
        )
        x = graph.add("Reshape", graph.add("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])
    if pooling == "last":
        return graph.add("Flatten", graph.add("Transpose", final, perm=[1, 0, 2]))
    if pooling == "max":
        padding = graph.add("Unsqueeze", graph.add("Transpose", _padding(graph)), [2])
        return graph.add("ReduceMax", graph.add("Add", x, padding), axes=[0], keepdims=0)
    # The operator's output is zero beyond each length.
    counts = graph.add("Unsqueeze", graph.add("Cast", "lengths", to=TensorProto.FLOAT), [1])
    return graph.add("Div", graph.add("ReduceSum", x, [0], keepdims=0), counts)


def _gates(directions: Sequence[np.ndarray]) -> np.ndarray:
    """Keras has the gates i, f, c, o on the last axis; ONNX has i, o, f, c after the direction."""
    i, f, c, o = np.split(np.stack([weight.T for weight in directions]), 4, axis=1)
    return np.concatenate([i, o, f, c], axis=1)


def _head(graph: _Graph, weights: Sequence[np.ndarray], x: str) -> None:
    *hidden, (kernel, bias) = zip(weights[::2], weights[1::2], strict=True)
    for layer in hidden:
        x = graph.add("Relu", graph.add("Gemm", x, *layer))
    scores = graph.add("Gemm", x, kernel, bias)
    negative, positive, *neutral = (
        graph.add("Gather", scores, [i], axis=1) for i in range(len(bias))
    )
    logits = [graph.add("Sub", positive, negative)]
    if neutral:
        polar = graph.add("Add", negative, graph.add("Softplus", logits[0]))
        logits.append(graph.add("Sub", *neutral, polar))
    graph.add("Concat", *logits, axis=1, outputs=["logits"])
