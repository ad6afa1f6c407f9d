"""From a hub name or a folder to a teacher's folder: its tokenizer, and its graph in 8 bits."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sswe.errors import InputError
from sswe.formats.atomic import remove
from sswe.teacher.classes import class_meanings
from sswe.teacher.folder import (
    ABOUT,
    GRAPH,
    TOKENIZER,
    WEIGHTS,
    Teacher,
    onnx_engine,
    require_extra,
)

if TYPE_CHECKING:
    from sswe.teacher.network import Network

MAX_TOKENS = 256
MIN_AGREEMENT = 0.9  # XLM-RoBERTa has 0.82 in 8 bits, and BERT and MiniLM over 0.96.
UNLOADED = (
    "teacher.model: cannot load {model}. It should be a folder that transformers saved, or a name "
    "on the Hugging Face hub, which needs the network the first time. A model's own code is never "
    "run. The cause: {cause}"
)
UNEXPORTED = (
    "teacher.model: {model} does not export to ONNX. Label some posts with it yourself, and name "
    "them in teacher.files. The cause: {cause}"
)

logger = logging.getLogger(__name__)


def look_at(model: str, classes: Mapping[str, str]) -> tuple[Any, Any, list[str]]:
    """Its config, its tokenizer and what each class means, none of which needs its weights."""
    require_extra()
    import transformers

    source, _ = _located(model)
    with _explained(UNLOADED, model):
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        kinds = config.architectures or []
        # transformers would put the stock network of its model_type in that one's place.
        if hasattr(config, "auto_map") and not all(hasattr(transformers, kind) for kind in kinds):
            raise ValueError(f"{', '.join(kinds)} is code of its own.")
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        # With no files, transformers makes one to which every word is unknown.
        if len(tokenizer) - len(tokenizer.get_added_vocab()) < 2:
            raise ValueError("it has no tokenizer. Save that in the same folder.")
    if any(kind.endswith("ForSequenceClassification") for kind in kinds):
        names = [name for _, name in sorted(config.id2label.items())]
        return config, tokenizer, class_meanings(names, classes)
    if classes:
        raise InputError(f"teacher.classes is set, but {model} is not a text classifier.")
    return config, tokenizer, []


def _located(model: str) -> tuple[str, str]:
    """Where transformers finds it, and a name that gives away no path."""
    local = Path(model).expanduser()
    return (str(local), local.resolve().name) if local.is_dir() else (model, model)


def fetch_teacher(*, model: str, classes: dict[str, str], for_gpu: bool, teacher: Path) -> None:
    config, tokenizer, meanings = look_at(model, classes)
    from sswe.teacher.network import Network

    source, name = _located(model)
    with _explained(UNLOADED, model):
        network = Network(source, classifies=bool(meanings))

    teacher.mkdir(parents=True)
    # RoBERTa's first two positions hold no token.
    positions = getattr(config, "max_position_embeddings", 0) - 2
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.enable_truncation(
        min(n for n in (MAX_TOKENS, tokenizer.model_max_length, positions) if n > 0)
    )
    backend.save(str(teacher / TOKENIZER))
    padding = tokenizer.pad_token_id or 0
    about = {"name": name, "key": network.key(), "classes": meanings, "padding": padding}
    (teacher / ABOUT).write_text(json.dumps(about, indent=2))
    if for_gpu:  # A cluster's GPU nodes may not reach the hub.
        network.model.save_pretrained(teacher / WEIGHTS)
    with _explained(UNEXPORTED, model):
        _export(network, Teacher.load(teacher))


@contextmanager
def _explained(message: str, model: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # The hub, the readers of weights and transformers share no class.
        cause = str(error).partition("\n")[0]
        raise InputError(message.format(model=model, cause=cause)) from None


def _export(network: "Network", teacher: Teacher) -> None:
    """In 8 bits if those agree with PyTorch's 32, since they can go wrong with no error."""
    from onnxruntime.quantization import quantize_dynamic

    tokenizer, graph = teacher.tokenizer(), teacher.folder / GRAPH
    # Runs of its own tokens, since no language is known here.
    draw = np.random.default_rng(0).integers
    texts = [tokenizer.decode(draw(tokenizer.get_vocab_size(), size=n % 12 + 1)) for n in range(48)]
    ids = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
    traced, probe = teacher.padded(ids[:3]), teacher.padded(ids)
    expected = network.engine("cpu")(*probe)[0 if teacher.classes else 1]

    def agrees(bits: int) -> bool:
        found = onnx_engine(graph, 1)(*probe)[0 if teacher.classes else 1]
        pair = [(output - output.mean(0)).ravel() for output in (expected, found)]
        agreement = np.corrcoef(pair)[0, 1]
        logger.info("In %d bits, its outputs correlate at %.3f with PyTorch's.", bits, agreement)
        return agreement >= MIN_AGREEMENT

    whole = teacher.folder / "32-bits" / GRAPH  # Past 2 GB, the weights are files beside it.
    whole.parent.mkdir()
    network.export(*traced, whole)
    # Without reduce_range, sums overflow on a CPU that has no VNNI.
    options = {"per_channel": True, "reduce_range": True, "use_external_data_format": True}
    logging.disable(logging.WARNING)  # The quantiser gives advice through the root logger.
    try:
        quantize_dynamic(whole, graph, ["MatMul"], **options)
    finally:
        logging.disable(logging.NOTSET)
    if not agrees(8):
        remove(graph.with_suffix(".onnx.data"))
        for file in list(whole.parent.iterdir()):
            file.replace(teacher.folder / file.name)
        if not agrees(32):
            raise ValueError("its answers change.")
    remove(whole.parent)
