# What `make run` builds: a model that spells its names, on the synthetic corpus, in a few minutes.
method: words
data: {graphs: 12000, max_triples: 3}
detector: {steps: 50}
detect: {pairs: unexplained}
encode: {digits: true, max_triples: 1}  # with more facts to a sentence, so short a training drops words
model: {width: 96, feed_forward: 192, encoder_layers: 2, decoder_layers: 2, latent: 48, copying: true}
train: {steps: 5400, batch_size: 24, learning_rate: 0.007, warmup_steps: 50, decay_share: 0.5, dev_every: 1800, dev_graphs: 30}
schedule: {pairs: 1024}
cases: {graphs: 150, edits: 45}
sample: {steps: 12, candidates: 16, likelihood: 5.0, lengths: [0.2, 0.95]}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
