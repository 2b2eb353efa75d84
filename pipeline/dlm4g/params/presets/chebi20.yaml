# Molecule captions at a size that a CPU can train. They are edited training captions, which the bundle keeps.
method: molecules
data: {name: chebi20}
detector: {model: none}
encode: {max_source: 64, max_target: 160, captions: 30000}
model: {width: 96, feed_forward: 256, encoder_layers: 1, decoder_layers: 3, latent: 64, copying: true}
train: {steps: 3600, batch_size: 20, feature_dropout: 0.2, dev_every: 900, dev_graphs: 100}
schedule: {pairs: 1024}
cases: {edits: 100}
sample: {start: nearest, steps: 4, candidates: 3, lengths: [0.25, 0.55]}
baselines:
  retrieval: {random: random, nearest: nearest}
