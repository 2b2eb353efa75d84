# The published method, at a size that a CPU can run. It needs far more data and steps to write well.
data: {graphs: 1500}
detector: {steps: 200}
encode:
  target: words
  source: linear
  plan: none
  length: padded
  max_triples: 32
  relation_slots: 0.0
  articles: false
  typicality: false
model: {latent: 128, normalize_latents: false, rotary: false, convolution: false, self_conditioning: true, dropout: 0.1}
diffusion: {loss: squared_error, noise: shared}
train: {steps: 1000, learning_rate: 0.001, decay_share: 1.0, save_every: 100, dev_every: 250, dev_graphs: 50}
schedule: {grid: 20, pairs: 64}
cases: {edits: 100}
sample: {sampler: ddim, steps: 20, candidates: 1, blend: true}
