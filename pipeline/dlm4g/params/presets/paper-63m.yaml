# DLM4G-2 as published, for a GPU node.
extends: paper-50m
model: {decoder_layers: 9}
