# The webnlg preset with a teacher and more steps, on the same data. On WebNLG the detector adds few links.
extends: webnlg
detector: {model: none}
distil: {steps: 5000}
train: {steps: 9000}
sample: {steps: 8, candidates: 4, lengths: [0.2, 0.8], sure: 0.9}
