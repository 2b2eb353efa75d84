# DLM4G-1 as published, for a GPU node: ten rounds of 20,000 steps. docs/method.md says what the paper leaves open.
method: words
device: auto
hardware: {compile: auto}
data: {name: wikiofgraph}
detector: {steps: 2000}
encode:
  source: linear
  plan: none
  length: padded
  vocabulary: full
  max_source: 128
  max_target: 64
  max_triples: 32  # never the limit: 128 tokens hold fewer
model:
  width: 512
  heads: 8
  feed_forward: 2048
  encoder_layers: 6
  decoder_layers: 6
  latent: 128
  normalize_latents: true  # the paper leaves the scale of the embedding open
  rotary: false
  convolution: false
  self_conditioning: true
  dropout: 0.1
diffusion: {timesteps: 2000, loss: squared_error, noise: shared}
train:
  steps: 200000
  rounds: 10
  batch_size: 128
  learning_rate: 0.0001
  warmup_steps: 10000
  decay_share: 1.0
  save_every: 2000
  dev_every: 5000
schedule: {kind: aligned, mapping: linear, grid: 20, pairs: 16384}
cases: {graphs: 10000}
sample: {sampler: ancestral, steps: 2000, candidates: 1, blend: true, repair: false}
semantic:
  metrics: [meteor, bertscore, mauve]  # mauve is an extra: pip install '.[mauve]'
  mauve: openai-community/gpt2-large
  lowercase: true  # the vocabulary is uncased, and nothing restores the case
zero_shot:
  guidance: ''
  instruction: >-
    Write one sentence or a short paragraph that states all of the facts below, and nothing else. Each fact is a triple
    (<S> subject | <P> predicate | <O> object), in which the predicate says how the subject relates to the object.
