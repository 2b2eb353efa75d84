# WebNLG 2017 after the phrasebook. Run webnlg-pretraining first, and copy its out/bundle to pretrained.
extends: webnlg-pretraining
method: labels+slots
start: pretrained
encode: {rare_relation: 10, composed: 37500, corpus_share: 0.8}
distil: {steps: 5000, graphs: 60000}
train: {steps: 10000, batch_size: 48, learning_rate: 0.002, weight_decay: 0.01}
cases: {split: test, edits: 1000}
sample: {lengths: [0.2, 0.8], spellings: true}
