# The published loss, noise, source, target and samplers, with a network that one CPU core trains in under an hour.
# model.copying, rotary and convolution depart from the paper's standard Transformer; docs/method.md says why.
extends: paper-50m
device: cpu
data: {name: webnlg, max_triples: 3}
detector: {steps: 100}
detect: {pairs: unexplained}
encode: {vocabulary: corpus, max_source: 64, max_target: 32}
model:
  width: 96
  heads: 4
  feed_forward: 192
  encoder_layers: 2
  decoder_layers: 3
  latent: 48
  copying: true
  rotary: true
  convolution: true
  dropout: 0.0
train:
  steps: 20000
  rounds: 2
  batch_size: 16
  learning_rate: 0.005
  warmup_steps: 100
  decay_share: 0.5
  save_every: 500
  dev_every: 4000
  dev_graphs: 100
schedule: {grid: 10, pairs: 2048}
cases: {split: dev, graphs: 1000, edits: 100}
sample: {steps: 50}
semantic: {bertscore: FacebookAI/roberta-base, mauve: openai-community/gpt2}
