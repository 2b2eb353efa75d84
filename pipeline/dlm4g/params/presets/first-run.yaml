# What `make run` builds: a model that spells its names, on the synthetic corpus, in a few minutes.
method: words
data: {graphs: 6000, max_triples: 3}
detector: {steps: 60}
detect: {pairs: unexplained}
model: {width: 96, feed_forward: 192, encoder_layers: 2, decoder_layers: 2, latent: 48, copying: true}
train: {steps: 1400, learning_rate: 0.007, warmup_steps: 50, decay_share: 0.5, save_every: 200, dev_every: 350, dev_graphs: 50}
schedule: {pairs: 1024}
cases: {graphs: 200, edits: 60}
sample: {candidates: 4}
baselines:
  templates: {templates: "The {relation} of {head} is {tail}."}
