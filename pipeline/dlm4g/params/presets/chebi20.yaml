# Molecule captions at a size that a CPU can train.
data: {name: chebi20}
detector: {model: none}
encode:
  domain: molecule
  target: words
  plan: none
  max_source: 64
  max_target: 160
  relation_slots: 0.0
  articles: false
  typicality: false
train: {steps: 6400, batch_size: 20, feature_dropout: 0.2, dev_graphs: 100}
schedule: {grid: 50, pairs: 128}
cases: {edits: 300}
sample: {steps: 16, candidates: 4, lengths: [0.25, 0.55]}
baselines:
  retrieval: {random: random, nearest: nearest}
