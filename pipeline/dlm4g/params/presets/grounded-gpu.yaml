# The method `slots` at a size for one GPU and a large corpus. Its values are a starting point: none has been tuned.
device: auto
hardware: {compile: auto}
data: {name: wikiofgraph}
detector: {steps: 2000}
detect: {pairs: unexplained}
encode: {max_triples: 6}
model: {width: 512, heads: 8, feed_forward: 2048, encoder_layers: 4, decoder_layers: 8, latent: 64, dropout: 0.1}
train: {steps: 60000, rounds: 4, batch_size: 512, learning_rate: 0.0007, warmup_steps: 1000, save_every: 2000, dev_every: 2500}
schedule: {grid: 20, pairs: 16384}
cases: {graphs: 10000}
