# The webnlg preset, wider and longer, on the same data. On WebNLG the detector adds few links.
extends: webnlg
detector: {model: none}
model: {width: 192, feed_forward: 768}
distil: {steps: 6000, graphs: 80000, learning_rate: 0.002}
train: {steps: 11000, learning_rate: 0.002}
