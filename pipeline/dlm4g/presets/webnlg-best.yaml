# The webnlg preset, wider and trained for longer, on the same data.
extends: webnlg
distil: {steps: 8000, graphs: 100000, learning_rate: 0.002}
model: {width: 192, feed_forward: 768}
train: {steps: 12000, learning_rate: 0.002}
sample: {steps: 12, candidates: 8}
