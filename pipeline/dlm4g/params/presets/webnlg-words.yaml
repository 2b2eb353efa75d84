# The smallest model that we found to spell out names readably: a base for `dlm4g ablate schedules` on a CPU.
method: words
data: {name: webnlg, max_triples: 3}
detect: {pairs: unexplained}
model: {width: 96, feed_forward: 256, encoder_layers: 2, decoder_layers: 3, latent: 48, copying: true}
train: {steps: 2400, learning_rate: 0.005, warmup_steps: 50, dev_graphs: 0}
cases: {split: dev, edits: 200}
sample: {steps: 12, candidates: 2, lengths: [0.35, 0.65]}
semantic: {metrics: []}
intervals: {resamples: 100}
