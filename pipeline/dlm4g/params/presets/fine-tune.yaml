# The shipped model, taught by examples or a phrases file of your own: add --set data.path=pairs.jsonl.
# The phrasebook is mixed in, so that the other relations are said as before.
extends: shipped
method: labels+slots
start: shipped
data: {name: own}
encode: {rare_relation: 100, corpus_idioms: true, composed: 15000, corpus_share: 0.3}
train: {steps: 200, batch_size: 48, learning_rate: 0.000003, warmup_steps: 20, save_every: 100, dev_every: 100, dev_graphs: 50}
schedule: {pairs: 1024}
cases: {split: test}
baselines:
  templates: {}
