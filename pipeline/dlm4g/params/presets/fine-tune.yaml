# The shipped model, trained further on a few hundred pairs of your own: add --set data.path=pairs.jsonl.
start: shipped
data: {name: own}
detector: {model: none}
encode: {rare_relation: 8}
train: {steps: 400, batch_size: 24, learning_rate: 0.001, warmup_steps: 20, save_every: 100, dev_every: 100, dev_graphs: 50}
schedule: {grid: 50, pairs: 128}
cases: {edits: 100}
