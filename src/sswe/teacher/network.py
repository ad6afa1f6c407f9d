"""The teacher in PyTorch, to export it or to run it on a GPU. Import this only when needed."""

import hashlib
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from sswe.errors import InputError
from sswe.teacher.folder import Engine

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Network(torch.nn.Module):
    """Gives the logits, and a text's mean hidden state.

    A classifier's is of its last layer. An encoder's last serves its own pretraining, so the upper
    half of its layers are averaged.
    """

    def __init__(self, source: str, classifies: bool) -> None:
        super().__init__()
        auto = "AutoModelForSequenceClassification" if classifies else "AutoModel"
        self.model, loading = getattr(transformers, auto).from_pretrained(
            source,
            trust_remote_code=False,
            weights_only=True,
            dtype=torch.float32,
            attn_implementation="eager",
            output_loading_info=True,
        )
        self.classifies = classifies
        # Missing weights are drawn at random. Only a classifier uses the pooler's.
        if lost := sorted(k for k in loading["missing_keys"] if classifies or "pooler" not in k):
            raise InputError(f"teacher.model: {source} lacks weights, such as {lost[0]}.")
        self.eval()

    def forward(self, ids: Any, mask: Any) -> tuple[Any, Any]:
        output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        shares = mask / mask.sum(1, keepdim=True).clamp(min=1)
        states = output.hidden_states[-1 if self.classifies else len(output.hidden_states) // 2 :]
        vectors = (sum(states) / len(states) * shares[..., None]).sum(1)
        return (output.logits if self.classifies else vectors[:, :1] * 0), vectors

    def key(self) -> str:
        """By the weights' values alone, which outlast a new name, format or transformers."""
        used = (w for name, w in self.named_parameters() if self.classifies or "pooler" not in name)
        digests = sorted(hashlib.sha256(w.detach().contiguous().numpy()).digest() for w in used)
        return hashlib.sha256(b"".join(digests)).hexdigest()[:16]

    def export(self, ids: np.ndarray, mask: np.ndarray, graph: Path) -> None:
        free = {0: "texts", 1: "tokens"}
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                self,
                (torch.from_numpy(ids), torch.from_numpy(mask)),
                str(graph),
                input_names=["ids", "mask"],
                dynamic_axes={"ids": free, "mask": free},
                opset_version=17,
                dynamo=False,
            )

    def engine(self, device: str) -> Engine:
        self.to(device)

        @torch.inference_mode()
        def run(*arrays: np.ndarray) -> list[np.ndarray]:
            outputs = self(*(torch.from_numpy(array).to(device) for array in arrays))
            return [output.cpu().numpy() for output in outputs]

        return run


def own_gpu() -> str:
    from sswe.networks.locks import claim

    if not (count := torch.cuda.device_count()):
        raise InputError(
            "A GPU was asked for, but PyTorch sees none. Install its CUDA build and check "
            "`nvidia-smi`, or set the number of GPUs to 0 to label on the CPU."
        )
    # The names that TensorFlow's jobs lock too.
    cards = [str(torch.cuda.get_device_properties(i).uuid).replace("-", "") for i in range(count)]
    return f"cuda:{claim(cards)}"
