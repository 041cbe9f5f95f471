"""Sentence embeddings from the ONNX export of all-MiniLM-L6-v2, which needs no PyTorch."""

from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
BATCH = 32


class MiniLm:
    def __init__(self) -> None:
        tokenizer = Tokenizer.from_pretrained(REPOSITORY)
        tokenizer.padding = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            hf_hub_download(REPOSITORY, "onnx/model.onnx"),
            options,
            providers=["CPUExecutionProvider"],
        )

    def embed(self, texts: list[str]) -> Any:
        """The mean of each text's token vectors, at unit length."""
        tokens = [self.tokenizer.encode(text).ids for text in texts]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((len(texts), WIDTH))
        for length in np.unique(lengths):  # Texts of one length need no padding.
            alike = np.flatnonzero(lengths == length)
            for rows in np.split(alike, range(BATCH, len(alike), BATCH)):
                ids = np.array([tokens[row] for row in rows], dtype=np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                vectors[rows] = self.session.run(None, inputs)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
