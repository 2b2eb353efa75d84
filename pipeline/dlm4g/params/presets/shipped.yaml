# The model inside the package. It learns from the phrasebook and from Rel2Text's training set.
method: labels
data: {name: rel2text}
detector: {model: none}
encode: {composed: 330000}
model: {width: 160, feed_forward: 480, encoder_layers: 3, decoder_layers: 3}
train: {steps: 16000, batch_size: 64, learning_rate: 0.002, weight_decay: 0.05, dev_every: 8000}
schedule: {pairs: 2048}
cases: {split: dev, edits: 100}
sample: {steps: 8, candidates: 4, sure: 0.9, pace: quick}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
